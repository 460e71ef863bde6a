package org.orrery.api.model;

/** A task, named across jobs. */
public record TaskId(String job, String task) {
    @Override
    public String toString() {
        return job + "/" + task;
    }
}
