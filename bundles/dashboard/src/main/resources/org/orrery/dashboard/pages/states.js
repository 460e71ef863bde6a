// What the states of jobs and tasks mean.

/** @param {TaskState} state of a job or a task */
export const isOpen = (state) => state === "waiting" || state === "running";
