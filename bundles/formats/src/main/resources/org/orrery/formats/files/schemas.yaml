# What editors are told of users' files. SchemasTest holds each shape to the keys that its reader takes.
# Schemas.java makes one document of job, network or mission, and the definitions that it uses.

job:
  title: Orrery job
  description: A graph of ordinary programs.
  type: object
  required: [tasks]
  additionalProperties: false
  patternProperties: {"^(x-|\\$schema$)": {}}
  properties:
    name: {$ref: "#/definitions/text", description: "Default: the file's name."}
    priority: {$ref: "#/definitions/priority", description: "Default: medium."}
    deadline: {$ref: "#/definitions/duration", description: "Counted from submission."}
    params: {type: object, additionalProperties: {$ref: "#/definitions/text"}, description: "Parameters and their defaults, which --set overrides."}
    tasks: {type: array, items: {$ref: "#/definitions/task"}, description: "In any order."}

task:
  description: One program, or one for each item.
  type: object
  required: [id]
  additionalProperties: false
  patternProperties: {"^(x-|\\$schema$)": {}}
  properties:
    id: {$ref: "#/definitions/text", description: "Unique in the job."}
    run: {$ref: "#/definitions/command", description: "A string for /bin/sh -c, or a list that is an argument vector."}
    each: {$ref: "#/definitions/each", description: "A list of items, or a count. Each makes a task ID.ITEM."}
    inputs: {type: array, items: {$ref: "#/definitions/inputEntry"}, description: "The outputs that it finds in in/TASK/."}
    files: {type: array, items: {$ref: "#/definitions/text"}, description: "Files and folders beside the job file, shipped with it."}
    needs: {type: array, items: {$ref: "#/definitions/text"}, description: "Labels that its node must have."}
    devices: {type: object, additionalProperties: {$ref: "#/definitions/count"}, description: "Counts of devices that it holds alone, by kind."}
    slots: {$ref: "#/definitions/count", description: "How many slots of one node it takes. Default: 1."}
    memory: {$ref: "#/definitions/size", description: "How much of that node's memory it takes."}
    seconds: {$ref: "#/definitions/duration", description: "A guess at its time on a node of speed 1."}
    secondsPerItem: {$ref: "#/definitions/duration", description: "In a mission: what each item of a run adds to that."}
    secondsOn: {type: object, additionalProperties: {$ref: "#/definitions/duration"}, description: "Guesses for particular nodes."}
    env: {type: object, additionalProperties: {$ref: "#/definitions/text"}, description: "Environment variables."}
    nodes: {type: array, items: {$ref: "#/definitions/text"}, description: "The only nodes that may run it."}
    retries: {$ref: "#/definitions/count", description: "How often it runs again after a failure of its own."}
    timeout: {$ref: "#/definitions/duration", description: "How long one attempt may take."}
    grace: {$ref: "#/definitions/duration", description: "From SIGTERM to SIGKILL, when it is stopped."}
    keep: {$ref: "#/definitions/flag", description: "Makes its output a result even though other tasks read it."}
    replicas: {$ref: "#/definitions/count", description: "2 or 3, to vote on its output."}
    modes: {type: array, items: {$ref: "#/definitions/mode"}, description: "The ways to run it, on one node or on several."}

input:
  description: A predecessor's output, or a part of it.
  type: object
  required: [from]
  additionalProperties: false
  patternProperties: {"^(x-|\\$schema$)": {}}
  properties:
    from: {$ref: "#/definitions/text", description: "A task, or all the items of one."}
    file: {$ref: "#/definitions/text", description: "The one file or folder that is read."}
    bytes: {$ref: "#/definitions/size", description: "A guess at the size."}
    wait: {$ref: "#/definitions/duration", description: "How long to wait for the rest after the first."}

mode:
  description: One way to run a task. What it does not set, it takes from the task.
  type: object
  additionalProperties: false
  patternProperties: {"^(x-|\\$schema$)": {}}
  properties:
    name: {$ref: "#/definitions/text", description: "What the task sees as ORRERY_MODE."}
    cpu: {$ref: "#/definitions/count", description: "How many plain nodes run it together."}
    fpga: {$ref: "#/definitions/count", description: "How many nodes with an FPGA join them."}
    bitstream: {$ref: "#/definitions/text", description: "The file that those FPGAs are loaded with."}
    run: {$ref: "#/definitions/command", description: "A string for /bin/sh -c, or a list that is an argument vector."}
    files: {type: array, items: {$ref: "#/definitions/text"}, description: "Files and folders beside the job file, shipped with it."}
    needs: {type: array, items: {$ref: "#/definitions/text"}, description: "Labels that its node must have."}
    devices: {type: object, additionalProperties: {$ref: "#/definitions/count"}, description: "Counts of devices that it holds alone, by kind."}
    slots: {$ref: "#/definitions/count", description: "How many slots of one node it takes. Default: 1."}
    memory: {$ref: "#/definitions/size", description: "How much of that node's memory it takes."}
    seconds: {$ref: "#/definitions/duration", description: "A guess at its time on a node of speed 1."}
    secondsPerItem: {$ref: "#/definitions/duration", description: "In a mission: what each item of a run adds to that."}
    secondsOn: {type: object, additionalProperties: {$ref: "#/definitions/duration"}, description: "Guesses for particular nodes."}

network:
  title: Orrery network
  description: Nodes, and the links between them.
  type: object
  required: [nodes]
  additionalProperties: false
  patternProperties: {"^(x-|\\$schema$)": {}}
  properties:
    nodes: {type: array, items: {$ref: "#/definitions/node"}, description: "The first three are the candidates for mapper."}
    links: {type: array, items: {$ref: "#/definitions/link"}, description: "A pair without a link gets the widest path."}
    messages: {$ref: "#/definitions/messages", description: "For simulate: what becomes of messages."}
    faults: {type: array, items: {$ref: "#/definitions/fault"}, description: "For simulate: what goes wrong, and when."}
    loads: {type: array, items: {$ref: "#/definitions/load"}, description: "For simulate: the work that nodes' owners give them."}

node:
  description: One computer.
  type: object
  required: [id]
  additionalProperties: false
  patternProperties: {"^(x-|\\$schema$)": {}}
  properties:
    id: {$ref: "#/definitions/text", description: "Unique in the network."}
    speed: {$ref: "#/definitions/number", description: "A task's seconds are divided by it. Default: 1."}
    slots: {$ref: "#/definitions/count", description: "Default: 1."}
    memory: {$ref: "#/definitions/size", description: "Default: unlimited."}
    labels: {type: array, items: {$ref: "#/definitions/text"}, description: "For tasks' needs."}
    devices: {type: object, additionalProperties: {$ref: "#/definitions/count"}, description: "Counts by kind."}
    reconfigureSeconds: {$ref: "#/definitions/duration", description: "How long one of its FPGAs takes to load."}

link:
  description: It has the same rate in both directions.
  type: object
  required: [between, bytesPerSecond]
  additionalProperties: false
  patternProperties: {"^(x-|\\$schema$)": {}}
  properties:
    between: {type: array, items: {$ref: "#/definitions/text"}, description: "Two nodes."}
    bytesPerSecond: {$ref: "#/definitions/rate", description: "As in 1250000, 1.25MB/s or 10Mbit/s."}

messages:
  description: What becomes of messages.
  type: object
  additionalProperties: false
  patternProperties: {"^(x-|\\$schema$)": {}}
  properties:
    loss: {$ref: "#/definitions/number", description: "The chance that one is lost."}
    delay: {$ref: "#/definitions/duration", description: "The most that one takes."}

fault:
  description: It has one of crash, freeze, cut and mute.
  type: object
  required: [at]
  additionalProperties: false
  patternProperties: {"^(x-|\\$schema$)": {}}
  properties:
    at: {$ref: "#/definitions/duration", description: "Its start, from the submission."}
    for: {$ref: "#/definitions/duration", description: "Its length. Default: for ever."}
    crash: {$ref: "#/definitions/texts", description: "These nodes lose power."}
    freeze: {$ref: "#/definitions/texts", description: "These nodes stand still."}
    cut: {$ref: "#/definitions/texts", description: "Nothing passes between these nodes and the other side."}
    mute: {$ref: "#/definitions/texts", description: "These nodes hear the other side, which does not hear them."}
    from: {$ref: "#/definitions/texts", description: "The other side. Default: all other nodes."}

load:
  description: The work that a node's owner gives it.
  type: object
  required: [node]
  additionalProperties: false
  patternProperties: {"^(x-|\\$schema$)": {}}
  properties:
    node: {$ref: "#/definitions/text", description: "Whose it is."}
    threads: {$ref: "#/definitions/numbers", description: "How many are busy: one number, or a list."}
    every: {$ref: "#/definitions/duration", description: "How long each value lasts."}
    trace: {$ref: "#/definitions/text", description: "In place of threads: a trace beside this file."}
    series: {$ref: "#/definitions/count", description: "Which series of the trace. Default: 1."}

mission:
  title: Orrery mission
  description: Applications that run again and again as sensors deliver.
  type: object
  required: [applications]
  additionalProperties: false
  patternProperties: {"^(x-|\\$schema$)": {}}
  properties:
    name: {$ref: "#/definitions/text", description: "Default: the file's name."}
    scheduler: {$ref: "#/definitions/text", description: "The cluster switches to it at the start."}
    params: {type: object, additionalProperties: {$ref: "#/definitions/text"}, description: "Parameters and their defaults, which --set overrides."}
    buffers: {type: array, items: {$ref: "#/definitions/buffer"}, description: "Where items wait."}
    applications: {type: array, items: {$ref: "#/definitions/application"}, description: "The jobs, and what starts them."}
    simulation: {$ref: "#/definitions/simulation", description: "What stands in for sensors and programs."}

buffer:
  description: A queue of files.
  type: object
  required: [id]
  additionalProperties: false
  patternProperties: {"^(x-|\\$schema$)": {}}
  properties:
    id: {$ref: "#/definitions/text", description: "Unique in the mission."}
    watch: {$ref: "#/definitions/text", description: "A folder, each finished file of which is an item."}
    topic: {$ref: "#/definitions/text", description: "An MQTT topic, each message of which is an item."}
    nodes: {type: array, items: {$ref: "#/definitions/text"}, description: "Where those items arrive."}
    limit: {$ref: "#/definitions/count", description: "In items. Default: 10,000."}
    whenFull: {$ref: "#/definitions/whenFull", description: "Default: wait."}
    quiet: {$ref: "#/definitions/duration", description: "How long a file that is written in place must stay as it is."}

application:
  description: A job, and what starts its runs.
  type: object
  required: [id]
  additionalProperties: false
  patternProperties: {"^(x-|\\$schema$)": {}}
  properties:
    id: {$ref: "#/definitions/text", description: "Unique in the mission."}
    job: {$ref: "#/definitions/text", description: "A job file."}
    tasks: {type: array, items: {$ref: "#/definitions/task"}, description: "In place of a job file."}
    reads: {$ref: "#/definitions/text", description: "A buffer."}
    writes: {$ref: "#/definitions/text", description: "A buffer, for the files among its results."}
    deliver: {$ref: "#/definitions/deliver", description: "Where those files go, instead or as well."}
    start: {$ref: "#/definitions/start", description: "What makes a run due."}
    batch: {$ref: "#/definitions/count", description: "The most items in one run."}
    parallel: {$ref: "#/definitions/count", description: "The most runs at once. Default: 1."}
    priority: {$ref: "#/definitions/priority", description: "Default: the job's."}
    raise: {type: array, items: {$ref: "#/definitions/raise"}, description: "Higher priorities for when items pile up."}
    deadline: {$ref: "#/definitions/duration", description: "From when a run is due."}

start:
  description: It has one of these.
  type: object
  additionalProperties: false
  patternProperties: {"^(x-|\\$schema$)": {}}
  properties:
    items: {$ref: "#/definitions/count", description: "So many items wait."}
    every: {$ref: "#/definitions/duration", description: "A period."}
    event: {$ref: "#/definitions/text", description: "An event is raised."}

raise:
  description: A priority for as long as so many items wait.
  type: object
  required: [items, to]
  additionalProperties: false
  patternProperties: {"^(x-|\\$schema$)": {}}
  properties:
    items: {$ref: "#/definitions/count", description: "How many."}
    to: {$ref: "#/definitions/priority", description: "The priority."}

deliver:
  description: A folder or a topic.
  type: object
  additionalProperties: false
  patternProperties: {"^(x-|\\$schema$)": {}}
  properties:
    folder: {$ref: "#/definitions/text", description: "A path on the node."}
    topic: {$ref: "#/definitions/text", description: "An MQTT topic."}
    node: {$ref: "#/definitions/text", description: "Default: the mapper's."}

simulation:
  description: What stands in for sensors and programs.
  type: object
  additionalProperties: false
  patternProperties: {"^(x-|\\$schema$)": {}}
  properties:
    network: {$ref: "#/definitions/text", description: "A network file."}
    duration: {$ref: "#/definitions/duration", description: "Default: 1h."}
    overhead: {$ref: "#/definitions/duration", description: "What passes before a run's first tasks begin their work."}
    buffers: {type: object, additionalProperties: {$ref: "#/definitions/simulatedBuffer"}, description: "The sensors, by buffer."}
    applications: {type: object, additionalProperties: {$ref: "#/definitions/simulatedApplication"}, description: "The programs, by application."}

simulatedBuffer:
  description: A sensor.
  type: object
  additionalProperties: false
  patternProperties: {"^(x-|\\$schema$)": {}}
  properties:
    bytesPerSecond: {$ref: "#/definitions/rate", description: "Default: 100kB/s."}
    itemBytes: {$ref: "#/definitions/size", description: "Default: 1MB."}
    detections: {type: object, additionalProperties: {$ref: "#/definitions/number"}, description: "Events, with the mean count of each in one interval."}

simulatedApplication:
  description: An application's programs.
  type: object
  additionalProperties: false
  patternProperties: {"^(x-|\\$schema$)": {}}
  properties:
    files: {$ref: "#/definitions/count", description: "How many files each result holds."}
    fileBytes: {$ref: "#/definitions/size", description: "The size of each."}
    checkpoints: {$ref: "#/definitions/flag", description: "Whether it commits one after each item."}
    raises: {type: object, additionalProperties: {$ref: "#/definitions/number"}, description: "Events, with the mean count of each for one item."}

# A number may be written in quotes, and most values may come from a parameter.
parameter: {type: string, pattern: '\$\{\w+\}'}
text: {type: [string, number, boolean, "null"]}
texts: {anyOf: [{$ref: "#/definitions/text"}, {type: array, items: {$ref: "#/definitions/text"}}]}
number: {type: [number, string], minimum: 0, pattern: '^[0-9.eE+-]+$|\$\{\w+\}'}
numbers: {anyOf: [{$ref: "#/definitions/number"}, {type: array, items: {$ref: "#/definitions/number"}}]}
count: {type: [integer, string], minimum: 0, pattern: '^[0-9]+$|\$\{\w+\}'}
duration:
  type: [number, string]
  minimum: 0
  pattern: '^[0-9.eE+-]+$|^([0-9.]+ ?(ms|s|secs?|seconds?|m|mins?|minutes?|h|hours?|d|days?) ?)+$|\$\{\w+\}'
  examples: [90s, 2m, 1h30m]
size:
  type: [integer, string]
  minimum: 0
  pattern: '^[0-9.eE+]+ ?(([kKMGT]i?)?B|[kmgt]i?b)?$|\$\{\w+\}'
  examples: [4MB, 512MiB]
rate:
  type: [number, string]
  exclusiveMinimum: 0
  pattern: '^[0-9.eE+]+ ?(([kKMGT]i?)?B(/s)?|[kKMGT]?(bit/s|bps))?$|\$\{\w+\}'
  examples: [1.25MB/s, 10Mbit/s]
flag: {anyOf: [{type: boolean}, {$ref: "#/definitions/parameter"}]}
priority: {anyOf: [{enum: [low, medium, high]}, {$ref: "#/definitions/parameter"}]}
whenFull: {anyOf: [{enum: [wait, drop-oldest, drop-newest]}, {$ref: "#/definitions/parameter"}]}
command: {anyOf: [{type: [string, boolean]}, {type: array, minItems: 1, items: {$ref: "#/definitions/text"}}]}
each: {anyOf: [{$ref: "#/definitions/count"}, {type: array, items: {$ref: "#/definitions/text"}}]}
inputEntry: {anyOf: [{type: [string, number]}, {$ref: "#/definitions/input"}]}
