// The parts of the HTTP API's bodies that the pages read. openapi.yaml has the whole of them.

type JobState = "waiting" | "running" | "done" | "failed" | "cancelled";
type TaskState = JobState | "stopping" | "skipped";
type Fate = "running" | "counted" | "failed" | "lost" | "unused";
type EventKind = "mapper" | "loss" | "node" | "scheduler" | "remap" | "job";

interface Badge {
  name: string;
  role: string;
}
interface Peer {
  node: string;
}
interface Load {
  utilisation: number;
  runQueue: number;
}

interface Vitals {
  load: { now: Load; expected: Load; forecaster: string | null };
  freeMemoryBytes: number;
  freeDiskBytes: number;
  battery: number | null;
}

interface AnnexView {
  id: string;
  offers: { slots: number };
  labels: string[];
  running: number;
  queued: number;
  queueSeconds: number;
  closedBecause: string | null;
}

interface NodeView {
  id: string;
  state: "up" | "suspect" | "lost";
  slots: number;
  running: number;
  closedBecause: string | null;
  draining: boolean;
  toHandOver: number;
  annexes: AnnexView[];
  labels: string[];
  offers: { devices: Record<string, number> };
  plugins: Record<string, string[]>;
  vitals: Vitals | null;
}

interface LinkView {
  one: string;
  other: string;
  bytesPerSecond: number;
  estimator: string | null;
}

interface JobSummary {
  id: string;
  name: string;
  state: JobState;
  priority: string;
  seconds: number;
  tasksDone: number;
  tasksTotal: number;
}

interface ClusterView {
  mapper: string;
  scheduler: string;
  schedulers: string[];
  nodes: NodeView[];
  links: LinkView[];
  jobs: JobSummary[];
  problems: string[];
}

interface Haul {
  from: string;
  bytes: number;
  startSeconds: number;
  finishSeconds: number;
}
interface Planned {
  nodes: string[];
  startSeconds: number;
  finishSeconds: number;
}

interface AttemptView {
  number: number;
  assignment: string;
  where: Peer;
  annex: string | null;
  members: Peer[];
  mode: string | null;
  grounds: string;
  hauls: Haul[];
  startSeconds: number;
  queuedSeconds: number;
  seconds: number;
  estimate: { seconds: number } | null;
  outcome: { failure: string | null } | null;
  accepted: boolean;
}

interface TaskView {
  id: string;
  state: TaskState;
  inputs: string[];
  planned: Planned | null;
  reason: string | null;
  without: string[];
  notes: string[];
  history: AttemptView[];
}

interface Run extends Planned {
  fate: Fate;
  hauls: Haul[];
}

interface ChartTask {
  id: string;
  state: TaskState;
  reason: string | null;
  inputs: number[];
  planned: Planned | null;
  runs: Run[];
}

interface Shares {
  runningSeconds: number;
  repeatedSeconds: number;
  transferSeconds: number;
  queuedSeconds: number;
  otherSeconds: number;
}
interface Step {
  task: number;
  run: number;
  shares: Shares;
}
interface Use {
  node: string;
  runs: number;
  usefulSeconds: number;
  wastedSeconds: number;
  fetchedBytes: number;
}

interface Chart {
  name: string;
  kind: "run" | "plan" | "simulation" | "mission";
  state: JobState;
  seconds: number;
  deadlineSeconds: number | null;
  remarks: string[];
  tasks: ChartTask[];
  account: { path: Step[]; shares: Shares; closingSeconds: number; nodes: Use[] };
}

interface BufferView {
  id: string;
  items: number;
  bytes: number;
  limit: number;
  outOfReach: number;
  arrived: number;
  dropped: number;
}

interface ApplicationView {
  id: string;
  priority: string;
  runs: number;
  failedRuns: number;
  running: string[];
  waitsFor: string | null;
  meanResponseSeconds: number;
  worstResponseSeconds: number;
  deadlineSeconds: number | null;
  missedDeadlines: number;
  waiting: number;
}

interface MissionView {
  name: string;
  state: string;
  buffers: BufferView[];
  applications: ApplicationView[];
  peakBufferBytes: number;
  problems: string[];
}

interface UpgradeView {
  id: string;
  number: number;
  upgrade: { name: string; undoes: string | null; by: string; at: string };
  state: string;
  cause: string | null;
  inForce: boolean;
  nodes: { id: string; away: boolean; stage: string | null; cause: string | null }[];
}

interface ClusterEvent {
  id: string;
  ageSeconds: number;
  kind: EventKind;
  subject: string;
  text: string;
}
