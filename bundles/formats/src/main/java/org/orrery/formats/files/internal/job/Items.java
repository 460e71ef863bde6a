package org.orrery.formats.files.internal.job;

import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.internal.Identifiers;
import org.orrery.formats.files.internal.Scope;
import org.orrery.formats.files.internal.syntax.Field;
import org.orrery.formats.files.internal.syntax.Numbers;
import org.orrery.formats.files.internal.syntax.Value;

/** The items of a task's {@code each}, which are made only when they are asked for. */
final class Items {
    private final Field each;
    private final Scope scope;
    private final int count;

    Items(Field each, Scope scope) throws BadInput {
        this.each = each;
        this.scope = scope;
        count =
                each.value() instanceof Value.Sequence listed
                        ? listed.items().size()
                        : Numbers.count(
                                scope.fill(new Field("'each', unless it is a list,", each.value())),
                                1);
        if (count == 0) {
            throw each.refusal("'each' is empty");
        }
    }

    int count() {
        return count;
    }

    Field get(int index) throws BadInput {
        return each.value() instanceof Value.Sequence listed
                ? scope.fill(new Field("an entry of 'each'", listed.items().get(index)))
                : each.withText(Integer.toString(index + 1));
    }

    /** The longest of them, unless that is too long for an id. */
    String longest(String bareId) throws BadInput {
        if (!(each.value() instanceof Value.Sequence)) {
            return Integer.toString(count);
        }
        String longest = "";
        for (int index = 0; index < count; index++) {
            Field item = get(index);
            if (item.text().length() > longest.length()) {
                longest = item.text();
                id(bareId, item);
            }
        }
        return longest;
    }

    /** The id of the task that an item makes. */
    static String id(String bareId, Field item) throws BadInput {
        return Identifiers.task(item.withText(bareId + "." + item.text()));
    }
}
