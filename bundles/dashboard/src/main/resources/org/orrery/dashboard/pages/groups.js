// Makes a job's graph small enough to be read, by drawing like tasks as one.

const MOST_VERTICES = 70;
const MOST_EDGES = 250;
const MOST_STAGES = 24;

/** The number or the item at the end of a name, as in `detect.d1` and `mAdd_ID0000056`. */
const SUFFIXES = [/[._-]*(ID)?\d+$/, /\.[^.]*$/, /[._-].*/];

/**
 * @typedef {import("./tasks.js").Group} Group
 * @typedef {{groups: Group[], edges: [number, number][]}} Outline
 */

/**
 * Each task alone if they are few; or else by their names, as little of those being dropped as will do; or else by their depth.
 * @param {ChartTask[]} tasks
 * @returns {Outline}
 */
export function outline(tasks) {
  let names = tasks.map((task) => task.id);
  for (const suffix of [/$/, ...SUFFIXES]) {
    names = names.map((name) => name.replace(suffix, "") || name);
    const found = grouped(tasks, names);
    // One box for a whole graph would say nothing of its shape.
    const isFlattened = found.edges.length === 0 && tasks.some((task) => task.inputs.length > 0);
    if (found.groups.length <= MOST_VERTICES && found.edges.length <= MOST_EDGES && !isFlattened) {
      return found;
    }
  }
  return grouped(tasks, stages(tasks));
}

/** @param {ChartTask[]} tasks */
function stages(tasks) {
  /** @type {number[]} */
  const depths = [];
  for (const task of tasks) {
    depths.push(1 + (d3.max(task.inputs, (input) => depths[input]) ?? 0));
  }
  const deepest = d3.max(depths) ?? 1;
  const width = Math.ceil(deepest / MOST_STAGES);
  return depths.map((depth) => {
    const first = depth - ((depth - 1) % width);
    return width === 1
      ? `stage ${depth}`
      : `stages ${first}–${Math.min(deepest, first + width - 1)}`;
  });
}

/**
 * @param {ChartTask[]} tasks
 * @param {string[]} labels one for each
 * @returns {Outline}
 */
function grouped(tasks, labels) {
  const groups = d3
    .groups(tasks.keys(), (place) => labels[place])
    .map(([label, members]) => ({ label, members }));
  const numbers = new Map(groups.map((group, number) => [group.label, number]));
  /** @type {Map<string, [number, number]>} */
  const edges = new Map();
  for (const [place, task] of tasks.entries()) {
    for (const input of task.inputs.filter((each) => labels[each] !== labels[place])) {
      /** @type {[number, number]} */
      const edge = [numbers.get(labels[input]) ?? 0, numbers.get(labels[place]) ?? 0];
      edges.set(edge.join(), edge);
    }
  }
  return { groups, edges: [...edges.values()] };
}
