# The HTTP API. OpenApiTest holds the paths to the routes, and writes all that follows "schemas:"
# from the bodies' records when it is run with -Dorrery.rewrite=true.
openapi: 3.1.0
info:
  title: Orrery
  version: "1"
  description: >-
    Every node serves this API, over TLS with a client's certificate of the cluster's authority.
    A reader may use GET and HEAD, and an operator all. Every request can be repeated. A client should
    pass over fields that it does not know.
servers:
  - url: "{url}"
    variables:
      url: {default: "https://localhost:7443", description: "A node's url, as 'orrery status' shows it."}
security:
  - credential: []
tags:
  - {name: cluster, description: The mapper answers these. Another node redirects them there.}
  - {name: jobs, description: The mapper answers these.}
  - {name: missions, description: The mapper answers these.}
  - {name: upgrades, description: The mapper answers these.}
  - {name: node, description: Each node answers these for itself.}

paths:
  /v1/cluster:
    get:
      operationId: status
      tags: [cluster]
      summary: The nodes, links, plug-ins and jobs. Any member may ask.
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/ClusterView"}}}}
        "307": {$ref: "#/components/responses/Elsewhere"}
        default: {$ref: "#/components/responses/Refused"}
  /v1/events:
    get:
      operationId: events
      tags: [cluster]
      summary: What has happened since the mapper took office.
      parameters:
        - {name: after, in: query, description: "The id of the last event that the caller has.", schema: {type: string}}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/EventLog"}}}}
        "307": {$ref: "#/components/responses/Elsewhere"}
        default: {$ref: "#/components/responses/Refused"}
  /v1/scheduler:
    put:
      operationId: chooseScheduler
      tags: [cluster]
      summary: Switches the scheduler.
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/SchedulerChoice"}}}}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/ClusterView"}}}}
        "307": {$ref: "#/components/responses/Elsewhere"}
        default: {$ref: "#/components/responses/Refused"}
  /v1/profiles:
    get:
      operationId: profiles
      tags: [cluster]
      summary: What has been learnt of tasks, as 'orrery profiles --export' writes it.
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Profiles"}}}}
        "307": {$ref: "#/components/responses/Elsewhere"}
        default: {$ref: "#/components/responses/Refused"}
    post:
      operationId: importProfiles
      tags: [cluster]
      summary: Adds profiles, in place of any for the same task and node.
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Profiles"}}}}
      responses:
        "204": {description: Done.}
        "307": {$ref: "#/components/responses/Elsewhere"}
        default: {$ref: "#/components/responses/Refused"}
  /v1/nodes/{id}:
    parameters:
      - $ref: "#/components/parameters/id"
    delete:
      operationId: retire
      tags: [cluster]
      summary: Takes a lost node off the list of members, until it is heard again.
      responses:
        "204": {description: Done.}
        "307": {$ref: "#/components/responses/Elsewhere"}
        default: {$ref: "#/components/responses/Refused"}
  /v1/nodes/{id}/restore:
    parameters:
      - $ref: "#/components/parameters/id"
    post:
      operationId: restore
      tags: [cluster]
      summary: Clears a node's record of lost votes.
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/ClusterView"}}}}
        "307": {$ref: "#/components/responses/Elsewhere"}
        default: {$ref: "#/components/responses/Refused"}
  /v1/jobs/{id}:
    parameters:
      - $ref: "#/components/parameters/id"
    post:
      operationId: submitFile
      tags: [jobs]
      summary: Submits a job file, with the files that it ships. The client chooses the id, so repeating the request makes no second job.
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [job]
              properties:
                job: {type: string, format: binary, description: The job file. It is read as JSON if its name ends in .json.}
                file:
                  type: array
                  items: {type: string, format: binary}
                  description: Each file that the job ships, named by its path from the job file. All get a run bit.
                set: {type: array, items: {type: string}, description: "KEY=VALUE, for a parameter."}
                replay: {type: number, description: The scale at which to replay a recorded workflow.}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/JobSummary"}}}}
        "307": {$ref: "#/components/responses/Elsewhere"}
        default: {$ref: "#/components/responses/Refused"}
    put:
      operationId: submit
      tags: [jobs]
      summary: Submits a job whose files are blobs on the mapper's node already.
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/JobDefinition"}}}}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/JobSummary"}}}}
        "307": {$ref: "#/components/responses/Elsewhere"}
        default: {$ref: "#/components/responses/Refused"}
    get:
      operationId: job
      tags: [jobs]
      summary: A job, task by task.
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/JobView"}}}}
        "307": {$ref: "#/components/responses/Elsewhere"}
        default: {$ref: "#/components/responses/Refused"}
  /v1/jobs/{id}/glance:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: glance
      tags: [jobs]
      summary: The same with counts by state, for polling. An unfinished job of over 200 tasks lists only its first few that run, wait or have failed.
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Glance"}}}}
        "307": {$ref: "#/components/responses/Elsewhere"}
        default: {$ref: "#/components/responses/Refused"}
  /v1/jobs/{id}/chart:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: chart
      tags: [jobs]
      summary: A job of up to 30,000 tasks on a time axis, with its critical path.
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Chart"}}}}
        "307": {$ref: "#/components/responses/Elsewhere"}
        default: {$ref: "#/components/responses/Refused"}
  /v1/jobs/{id}/tasks/{task}:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/task"
    get:
      operationId: task
      tags: [jobs]
      summary: One task.
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/TaskView"}}}}
        "307": {$ref: "#/components/responses/Elsewhere"}
        default: {$ref: "#/components/responses/Refused"}
  /v1/jobs/{id}/tasks/{task}/{stream}:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/task"
      - $ref: "#/components/parameters/stream"
    get:
      operationId: taskLog
      tags: [jobs]
      summary: Leads to the log of the attempt that counts, or else of the latest.
      parameters:
        - {$ref: "#/components/parameters/offset"}
        - {$ref: "#/components/parameters/tail"}
      responses:
        "307": {$ref: "#/components/responses/Elsewhere"}
        default: {$ref: "#/components/responses/Refused"}
  /v1/jobs/{id}/results:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: results
      tags: [jobs]
      summary: Lists the files of the results. The status is 503 until the job has ended.
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Results"}}}}
        "307": {$ref: "#/components/responses/Elsewhere"}
        default: {$ref: "#/components/responses/Refused"}
  /v1/jobs/{id}/results.zip:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: resultsZip
      tags: [jobs]
      summary: All of them, as TASK/PATH. The status is 503 until the job has ended.
      responses:
        "200": {description: Done., content: {application/zip: {}}}
        "307": {$ref: "#/components/responses/Elsewhere"}
        default: {$ref: "#/components/responses/Refused"}
  /v1/jobs/{id}/results/{task}/{path}:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/task"
      - $ref: "#/components/parameters/path"
    get:
      operationId: result
      tags: [jobs]
      summary: One of them. The status is 503 until the job has ended.
      responses:
        "200": {description: Done., content: {application/octet-stream: {}}}
        "307": {$ref: "#/components/responses/Elsewhere"}
        default: {$ref: "#/components/responses/Refused"}
  /v1/jobs/{id}/cancel:
    parameters:
      - $ref: "#/components/parameters/id"
    post:
      operationId: cancel
      tags: [jobs]
      summary: Cancels a job. Its tasks are stopping until their processes are gone.
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/JobSummary"}}}}
        "307": {$ref: "#/components/responses/Elsewhere"}
        default: {$ref: "#/components/responses/Refused"}
  /v1/jobs/{id}/rounds/{round}/retry:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/round"
    post:
      operationId: retry
      tags: [jobs]
      summary: Opens again a job that failed or was cancelled in this round.
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/JobSummary"}}}}
        "307": {$ref: "#/components/responses/Elsewhere"}
        default: {$ref: "#/components/responses/Refused"}
  /v1/missions:
    get:
      operationId: missions
      tags: [missions]
      summary: The missions that run, or are stopped and keep their buffers.
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Missions"}}}}
        "307": {$ref: "#/components/responses/Elsewhere"}
        default: {$ref: "#/components/responses/Refused"}
  /v1/missions/{name}:
    parameters:
      - $ref: "#/components/parameters/name"
    put:
      operationId: startMission
      tags: [missions]
      summary: Starts or changes a mission whose files are blobs on the mapper's node already.
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/MissionStart"}}}}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/MissionView"}}}}
        "307": {$ref: "#/components/responses/Elsewhere"}
        default: {$ref: "#/components/responses/Refused"}
  /v1/missions/{name}/{ending}:
    parameters:
      - $ref: "#/components/parameters/name"
      - $ref: "#/components/parameters/ending"
    post:
      operationId: stopMission
      tags: [missions]
      summary: Stops a mission. To discard it also deletes its items and files.
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/MissionView"}}}}
        "307": {$ref: "#/components/responses/Elsewhere"}
        default: {$ref: "#/components/responses/Refused"}
  /v1/missions/{name}/events/{event}/{request}:
    parameters:
      - $ref: "#/components/parameters/name"
      - $ref: "#/components/parameters/event"
      - $ref: "#/components/parameters/request"
    put:
      operationId: trigger
      tags: [missions]
      summary: Raises an event. The client names the request, so repeating it raises no second one.
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/MissionView"}}}}
        "307": {$ref: "#/components/responses/Elsewhere"}
        default: {$ref: "#/components/responses/Refused"}
  /v1/upgrades:
    get:
      operationId: upgrades
      tags: [upgrades]
      summary: Every rollout, oldest first.
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Upgrades"}}}}
        "307": {$ref: "#/components/responses/Elsewhere"}
        default: {$ref: "#/components/responses/Refused"}
  /v1/upgrades/{id}:
    parameters:
      - $ref: "#/components/parameters/id"
    put:
      operationId: upgrade
      tags: [upgrades]
      summary: Begins a rollout of a blob. With no file, the name is a feature's; with undoes, it is a rollback.
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/UpgradeOrder"}}}}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/UpgradeView"}}}}
        "307": {$ref: "#/components/responses/Elsewhere"}
        default: {$ref: "#/components/responses/Refused"}
  /v1/upgrades/{id}/cancel:
    parameters:
      - $ref: "#/components/parameters/id"
    post:
      operationId: cancelUpgrade
      tags: [upgrades]
      summary: Calls a rollout off, unless it has ended.
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/UpgradeView"}}}}
        "307": {$ref: "#/components/responses/Elsewhere"}
        default: {$ref: "#/components/responses/Refused"}
  /v1/node:
    get:
      operationId: checkup
      tags: [node]
      summary: How a node fares, with or without a mapper. Any member may ask.
      parameters:
        - {$ref: "#/components/parameters/node"}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Checkup"}}}}
        "307": {$ref: "#/components/responses/Elsewhere"}
        default: {$ref: "#/components/responses/Refused"}
  /v1/caller:
    get:
      operationId: caller
      tags: [node]
      summary: Whose credential this is. Any member may ask.
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Badge"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /v1/roll:
    put:
      operationId: greet
      tags: [node]
      summary: Hands this node a signed roll, which it keeps if that is newer, and answers with the one that it has then. Any member may.
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Greeting"}}}}
      responses:
        "200": {description: Done., content: {application/json: {schema: {$ref: "#/components/schemas/Greeting"}}}}
        default: {$ref: "#/components/responses/Refused"}
  /v1/nodes/{id}/drain:
    parameters:
      - $ref: "#/components/parameters/id"
    put:
      operationId: drain
      tags: [node]
      summary: Has a node take no new work, and hand over its files.
      responses:
        "204": {description: Done.}
        "307": {$ref: "#/components/responses/Elsewhere"}
        default: {$ref: "#/components/responses/Refused"}
    delete:
      operationId: undrain
      tags: [node]
      summary: Has it take work again.
      responses:
        "204": {description: Done.}
        "307": {$ref: "#/components/responses/Elsewhere"}
        default: {$ref: "#/components/responses/Refused"}
  /v1/jobs/{id}/attempts/{assignment}/{stream}:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/assignment"
      - $ref: "#/components/parameters/stream"
    get:
      operationId: attemptLog
      tags: [node]
      summary: A log of an attempt that ran on the node.
      parameters:
        - {$ref: "#/components/parameters/node"}
        - {$ref: "#/components/parameters/offset"}
        - {$ref: "#/components/parameters/tail"}
      responses:
        "200": {description: Done., content: {application/octet-stream: {}}}
        "307": {$ref: "#/components/responses/Elsewhere"}
        default: {$ref: "#/components/responses/Refused"}
  /v1/blobs/{digest}:
    parameters:
      - $ref: "#/components/parameters/digest"
    head:
      operationId: findBlob
      tags: [node]
      summary: Says whether this node has a blob, and has it keep that for another 10 minutes.
      responses:
        "204": {description: Done.}
        default: {$ref: "#/components/responses/Refused"}
    get:
      operationId: blob
      tags: [node]
      summary: Reads a blob.
      parameters:
        - {$ref: "#/components/parameters/offset"}
        - {name: holder, in: query, description: "A node whose blob this one is to pass on.", schema: {type: string}}
      responses:
        "200": {description: Done., content: {application/octet-stream: {}}}
        default: {$ref: "#/components/responses/Refused"}
    put:
      operationId: putBlob
      tags: [node]
      summary: Stores a blob on this node, for 10 minutes unless something claims it.
      requestBody: {required: true, content: {application/octet-stream: {}}}
      responses:
        "204": {description: Done.}
        default: {$ref: "#/components/responses/Refused"}
  /metrics:
    get:
      operationId: metrics
      tags: [node]
      summary: This node's metrics for Prometheus, and the cluster's if it is the mapper.
      responses:
        "200": {description: Done., content: {text/plain: {}}}
        default: {$ref: "#/components/responses/Refused"}
  /v1/openapi.yaml:
    get:
      operationId: description
      tags: [node]
      summary: This description.
      responses:
        "200": {description: Done., content: {application/yaml: {}}}
        default: {$ref: "#/components/responses/Refused"}

components:
  securitySchemes:
    credential: {type: mutualTLS, description: credential.pem in the cluster's folder.}
  responses:
    Elsewhere:
      description: Send the same request to another node.
      headers:
        Location: {schema: {type: string}}
        Orrery-Mapper: {description: "If that is the mapper: all its addresses, separated by spaces.", schema: {type: string}}
        Orrery-Node: {description: "Otherwise: its id, URL-encoded, and then all its addresses.", schema: {type: string}}
    Refused:
      description: >-
        By status and kind: 400 invalid, a bad request. 403 forbidden, a credential that is revoked or does not
        allow it. 404 unknown. 405 wrong_method. 409 incomplete, files that have yet to be uploaded. 429 too_many.
        500 failed, a file that cannot be read or stored. 503 pending, the mapper is working on it, for example on
        a second copy. 503 unavailable, the cluster cannot answer now. After 429 and 503, ask again.
      headers:
        Retry-After: {description: "With 429 and 503: the seconds to wait.", schema: {type: integer}}
        Allow: {description: "With 405: the methods that the path takes.", schema: {type: string}}
      content: {application/json: {schema: {$ref: "#/components/schemas/Failure"}}}
  parameters:
    id: {name: id, in: path, required: true, description: "The id of the job, the node or the upgrade.", schema: {type: string}}
    task: {name: task, in: path, required: true, description: "The task's id.", schema: {type: string}}
    assignment: {name: assignment, in: path, required: true, description: "The attempt's, as the task's history has it.", schema: {type: string}}
    stream: {name: stream, in: path, required: true, description: "Which log.", schema: {type: string, enum: [stdout, stderr]}}
    path: {name: path, in: path, required: true, description: "The file's, within the task's output. It may hold slashes.", schema: {type: string}}
    round: {name: round, in: path, required: true, description: "The job's when it ended.", schema: {type: integer, minimum: 0}}
    name: {name: name, in: path, required: true, description: "The mission's.", schema: {type: string}}
    ending: {name: ending, in: path, required: true, description: "How.", schema: {type: string, enum: [stop, discard]}}
    event: {name: event, in: path, required: true, description: "The event's name.", schema: {type: string}}
    request: {name: request, in: path, required: true, description: "Any id.", schema: {type: string}}
    digest: {name: digest, in: path, required: true, description: "The SHA-256 of the blob.", schema: {type: string, pattern: "^[0-9a-f]{64}$"}}
    node: {name: node, in: query, description: "The node that is meant, if it is not this one.", schema: {type: string}}
    offset: {name: offset, in: query, description: "The bytes to pass over.", schema: {type: integer, minimum: 0}}
    tail: {name: tail, in: query, description: "In place of that: the most bytes to keep of the end.", schema: {type: integer, minimum: 0}}
  schemas:
    Account:
      type: object
      required: [path, shares, closingSeconds, nodes]
      properties:
        path: {type: array, items: {$ref: "#/components/schemas/Account.Step"}}
        shares: {$ref: "#/components/schemas/Account.Shares"}
        closingSeconds: {type: number}
        nodes: {type: array, items: {$ref: "#/components/schemas/Account.Use"}}
    Account.Shares:
      type: object
      required: [runningSeconds, repeatedSeconds, transferSeconds, queuedSeconds, otherSeconds]
      properties:
        runningSeconds: {type: number}
        repeatedSeconds: {type: number}
        transferSeconds: {type: number}
        queuedSeconds: {type: number}
        otherSeconds: {type: number}
    Account.Step:
      type: object
      required: [task, run, shares]
      properties:
        task: {type: integer}
        run: {type: integer}
        shares: {$ref: "#/components/schemas/Account.Shares"}
    Account.Use:
      type: object
      required: [node, runs, usefulSeconds, wastedSeconds, fetchedBytes]
      properties:
        node: {type: string}
        runs: {type: integer}
        usefulSeconds: {type: number}
        wastedSeconds: {type: number}
        fetchedBytes: {type: integer}
    AnnexView:
      type: object
      required: [id, offers, labels, running, queued, queueSeconds]
      properties:
        id: {type: string}
        offers: {$ref: "#/components/schemas/Resources"}
        labels: {type: array, items: {type: string}}
        running: {type: integer}
        queued: {type: integer}
        queueSeconds: {type: number}
        closedBecause: {type: [string, "null"]}
    Application:
      type: object
      required: [id, start, batch, parallel, priority, raises]
      properties:
        id: {type: string}
        reads: {type: [string, "null"]}
        writes: {type: [string, "null"]}
        start: {$ref: "#/components/schemas/Application.Start"}
        batch: {type: integer}
        parallel: {type: integer}
        priority: {type: string, enum: [low, medium, high]}
        raises: {type: array, items: {$ref: "#/components/schemas/Application.Raise"}}
        deadlineSeconds: {type: [number, "null"]}
        deliver: {anyOf: [{$ref: "#/components/schemas/Outlet"}, {type: "null"}]}
    Application.Raise:
      type: object
      required: [items, to]
      properties:
        items: {type: integer}
        to: {type: string, enum: [low, medium, high]}
    Application.Start:
      type: object
      required: []
      properties:
        items: {type: [integer, "null"]}
        everySeconds: {type: [number, "null"]}
        event: {type: [string, "null"]}
    Badge:
      type: object
      required: [name, role, serial]
      properties:
        name: {type: string}
        role: {type: string, enum: [candidate, worker, operator, reader, sensor, broker]}
        serial: {type: integer}
    Buffer:
      type: object
      required: [id, nodes, limit, whenFull, quietSeconds]
      properties:
        id: {type: string}
        watch: {type: [string, "null"]}
        topic: {type: [string, "null"]}
        nodes: {type: array, items: {type: string}}
        limit: {type: integer}
        whenFull: {type: string, enum: [drop_oldest, drop_newest, wait]}
        quietSeconds: {type: number}
    Chart:
      type: object
      required: [name, kind, state, seconds, remarks, tasks, account]
      properties:
        name: {type: string}
        kind: {type: string, enum: [run, plan, simulation, mission]}
        state: {type: string, enum: [waiting, running, done, failed, cancelled]}
        seconds: {type: number}
        deadlineSeconds: {type: [number, "null"]}
        remarks: {type: array, items: {type: string}}
        tasks: {type: array, items: {$ref: "#/components/schemas/Chart.Task"}}
        account: {$ref: "#/components/schemas/Account"}
    Chart.Run:
      type: object
      required: [nodes, startSeconds, finishSeconds, fate, hauls]
      properties:
        nodes: {type: array, items: {type: string}}
        startSeconds: {type: number}
        finishSeconds: {type: number}
        fate: {type: string, enum: [running, counted, failed, lost, unused]}
        hauls: {type: array, items: {$ref: "#/components/schemas/Haul"}}
    Chart.Task:
      type: object
      required: [id, state, inputs, runs]
      properties:
        id: {type: string}
        state: {type: string, enum: [waiting, running, stopping, done, failed, skipped, cancelled]}
        reason: {type: [string, "null"]}
        inputs: {type: array, items: {type: integer}}
        planned: {anyOf: [{$ref: "#/components/schemas/TaskView.Planned"}, {type: "null"}]}
        runs: {type: array, items: {$ref: "#/components/schemas/Chart.Run"}}
    Checkup:
      type: object
      required: [node, version, linkProfile, roll, rollsOfOthers, dropped]
      properties:
        node: {type: string}
        version: {type: string}
        linkProfile: {type: string}
        roll: {type: integer}
        rollsOfOthers: {type: object, additionalProperties: {type: integer}}
        mapper: {type: [string, "null"]}
        brokerTrouble: {type: [string, "null"]}
        dropped: {$ref: "#/components/schemas/Checkup.Dropped"}
    Checkup.Dropped:
      type: object
      required: [malformed, stale, forbidden]
      properties:
        malformed: {type: integer}
        stale: {type: integer}
        forbidden: {type: integer}
    ClusterView:
      type: object
      required: [mapper, connected, scheduler, schedulers, nodes, links, jobs, problems]
      properties:
        mapper: {type: string}
        connected: {type: boolean}
        scheduler: {type: string}
        schedulerFault: {type: [string, "null"]}
        schedulers: {type: array, items: {type: string}}
        nodes: {type: array, items: {$ref: "#/components/schemas/NodeView"}}
        links: {type: array, items: {$ref: "#/components/schemas/LinkView"}}
        jobs: {type: array, items: {$ref: "#/components/schemas/JobSummary"}}
        problems: {type: array, items: {type: string}}
    Content:
      type: object
      required: [digest, bytes]
      properties:
        digest: {type: string}
        bytes: {type: integer}
    Cores:
      type: object
      required: [count, upkeep]
      properties:
        count: {type: number}
        upkeep: {type: number}
        threadsPerGroup: {type: [number, "null"]}
    Device:
      type: object
      required: [kind, name, address, loadSeconds, upsets]
      properties:
        kind: {type: string}
        name: {type: string}
        address: {type: string}
        loaded: {type: [string, "null"]}
        loadSeconds: {type: number}
        upsets: {type: integer}
        fault: {type: [string, "null"]}
    Estimate:
      type: object
      required: [seconds, unloadedSeconds, basis]
      properties:
        seconds: {type: number}
        unloadedSeconds: {type: number}
        basis: {type: string, enum: [runs_here, runs_elsewhere, similar_runs, stated, nothing]}
        estimator: {type: [string, "null"]}
    EventLog:
      type: object
      required: [events, counts]
      properties:
        events: {type: array, items: {$ref: "#/components/schemas/EventLog.Event"}}
        counts: {type: object, additionalProperties: {type: integer}}
    EventLog.Event:
      type: object
      required: [id, ageSeconds, kind, subject, text]
      properties:
        id: {type: string}
        ageSeconds: {type: number}
        kind: {type: string, enum: [mapper, loss, node, scheduler, remap, job]}
        subject: {type: string}
        text: {type: string}
    Failure:
      type: object
      required: [kind, error]
      properties:
        kind: {type: string, enum: [invalid, forbidden, unknown, wrong_method, incomplete, too_large, too_many, failed, pending, unavailable]}
        error: {type: string}
    Footprint:
      type: object
      required: [inputBytes, seconds, busySeconds, cpuSeconds, threads, peakMemoryBytes, outputBytes]
      properties:
        inputBytes: {type: integer}
        seconds: {type: number}
        busySeconds: {type: number}
        cpuSeconds: {type: number}
        threads: {type: number}
        peakMemoryBytes: {type: integer}
        outputBytes: {type: integer}
    Glance:
      type: object
      required: [job, counts]
      properties:
        job: {$ref: "#/components/schemas/JobView"}
        counts: {type: object, additionalProperties: {type: integer}}
    Greeting:
      type: object
      required: [roll, urls]
      properties:
        roll: {type: string}
        urls: {type: array, items: {type: string}}
    Haul:
      type: object
      required: [from, bytes, startSeconds, finishSeconds]
      properties:
        from: {type: string}
        bytes: {type: integer}
        startSeconds: {type: number}
        finishSeconds: {type: number}
    Input:
      type: object
      required: [from, bytes]
      properties:
        from: {type: string}
        file: {type: [string, "null"]}
        bytes: {type: integer}
        patience: {anyOf: [{$ref: "#/components/schemas/Input.Patience"}, {type: "null"}]}
    Input.Patience:
      type: object
      required: [seconds, group]
      properties:
        seconds: {type: number}
        group: {type: integer}
    Item:
      type: object
      required: [id, tree, path, bytes]
      properties:
        id: {type: string}
        tree: {type: string}
        path: {type: string}
        bytes: {type: integer}
    Job:
      type: object
      required: [name, priority, params, tasks, files]
      properties:
        name: {type: string}
        priority: {type: string, enum: [low, medium, high]}
        deadlineSeconds: {type: [number, "null"]}
        params: {type: object, additionalProperties: {type: string}}
        tasks: {type: array, items: {$ref: "#/components/schemas/Task"}}
        files: {type: object, additionalProperties: {$ref: "#/components/schemas/Content"}}
    JobDefinition:
      type: object
      required: [format]
      properties:
        format: {type: integer}
        job: {anyOf: [{$ref: "#/components/schemas/PackedJob"}, {type: "null"}]}
    JobSummary:
      type: object
      required: [id, name, state, priority, seconds, tasksDone, tasksTotal]
      properties:
        id: {type: string}
        name: {type: string}
        state: {type: string, enum: [waiting, running, done, failed, cancelled]}
        priority: {type: string, enum: [low, medium, high]}
        seconds: {type: number}
        tasksDone: {type: integer}
        tasksTotal: {type: integer}
    JobView:
      type: object
      required: [id, name, state, priority, seconds, round, missedDeadline, tasks, results]
      properties:
        id: {type: string}
        name: {type: string}
        state: {type: string, enum: [waiting, running, done, failed, cancelled]}
        priority: {type: string, enum: [low, medium, high]}
        seconds: {type: number}
        round: {type: integer}
        deadlineSeconds: {type: [number, "null"]}
        missedDeadline: {type: boolean}
        reason: {type: [string, "null"]}
        tasks: {type: array, items: {$ref: "#/components/schemas/TaskView"}}
        results: {type: array, items: {$ref: "#/components/schemas/JobView.Result"}}
    JobView.Result:
      type: object
      required: [task, output, holders]
      properties:
        task: {type: string}
        output: {$ref: "#/components/schemas/Content"}
        holders: {type: array, items: {$ref: "#/components/schemas/Peer"}}
    LinkView:
      type: object
      required: [one, other, bytesPerSecond]
      properties:
        one: {type: string}
        other: {type: string}
        bytesPerSecond: {type: number}
        estimator: {type: [string, "null"]}
    Load:
      type: object
      required: [utilisation, runQueue]
      properties:
        utilisation: {type: number}
        runQueue: {type: number}
    Mission:
      type: object
      required: [name, buffers, applications]
      properties:
        name: {type: string}
        scheduler: {type: [string, "null"]}
        buffers: {type: array, items: {$ref: "#/components/schemas/Buffer"}}
        applications: {type: array, items: {$ref: "#/components/schemas/Application"}}
    MissionStart:
      type: object
      required: [mission, jobs]
      properties:
        mission: {$ref: "#/components/schemas/Mission"}
        jobs: {type: object, additionalProperties: {$ref: "#/components/schemas/Job"}}
    MissionView:
      type: object
      required: [name, state, buffers, applications, peakBufferBytes, setAside, problems]
      properties:
        name: {type: string}
        state: {type: string, enum: [running, stopped, discarded]}
        scheduler: {type: [string, "null"]}
        buffers: {type: array, items: {$ref: "#/components/schemas/MissionView.BufferView"}}
        applications: {type: array, items: {$ref: "#/components/schemas/MissionView.ApplicationView"}}
        peakBufferBytes: {type: integer}
        setAside: {type: array, items: {$ref: "#/components/schemas/Reject"}}
        problems: {type: array, items: {type: string}}
    MissionView.ApplicationView:
      type: object
      required: [id, priority, runs, failedRuns, running, meanResponseSeconds, worstResponseSeconds, missedDeadlines, preemptions, waiting, committed, committedBytes, dropped, setAside, duplicates, made, undelivered]
      properties:
        id: {type: string}
        priority: {type: string, enum: [low, medium, high]}
        runs: {type: integer}
        failedRuns: {type: integer}
        running: {type: array, items: {type: string}}
        waitsFor: {type: [string, "null"]}
        meanResponseSeconds: {type: number}
        worstResponseSeconds: {type: number}
        deadlineSeconds: {type: [number, "null"]}
        missedDeadlines: {type: integer}
        preemptions: {type: integer}
        reads: {type: [string, "null"]}
        waiting: {type: integer}
        committed: {type: integer}
        committedBytes: {type: integer}
        dropped: {type: integer}
        setAside: {type: integer}
        duplicates: {type: integer}
        made: {type: integer}
        undelivered: {type: integer}
    MissionView.BufferView:
      type: object
      required: [id, items, bytes, limit, outOfReach, arrived, dropped]
      properties:
        id: {type: string}
        items: {type: integer}
        bytes: {type: integer}
        limit: {type: integer}
        outOfReach: {type: integer}
        arrived: {type: integer}
        dropped: {type: integer}
    Missions:
      type: object
      required: [missions]
      properties:
        missions: {type: array, items: {$ref: "#/components/schemas/MissionView"}}
    Mode:
      type: object
      required: [members, fpgas, command, files, needs, demand, secondsOn, secondsPerItem]
      properties:
        name: {type: [string, "null"]}
        members: {type: integer}
        fpgas: {type: integer}
        bitstream: {type: [string, "null"]}
        command: {type: array, items: {type: string}}
        files: {type: array, items: {type: string}}
        needs: {type: array, items: {type: string}}
        demand: {$ref: "#/components/schemas/Resources"}
        seconds: {type: [number, "null"]}
        secondsOn: {type: object, additionalProperties: {type: number}}
        secondsPerItem: {type: number}
    NodeView:
      type: object
      required: [id, state, url, urls, pid, slots, offers, devices, annexes, outvoted, running, joined, draining, toHandOver, labels, plugins]
      properties:
        id: {type: string}
        state: {type: string, enum: [up, suspect, lost]}
        url: {type: string}
        urls: {type: array, items: {type: string}}
        pid: {type: integer}
        slots: {type: integer}
        offers: {$ref: "#/components/schemas/Resources"}
        devices: {type: array, items: {$ref: "#/components/schemas/Device"}}
        annexes: {type: array, items: {$ref: "#/components/schemas/AnnexView"}}
        outvoted: {type: integer}
        running: {type: integer}
        joined: {type: boolean}
        closedBecause: {type: [string, "null"]}
        draining: {type: boolean}
        toHandOver: {type: integer}
        labels: {type: array, items: {type: string}}
        plugins: {type: object, additionalProperties: {type: array, items: {type: string}}}
        vitals: {anyOf: [{$ref: "#/components/schemas/Vitals"}, {type: "null"}]}
        accuracy: {anyOf: [{$ref: "#/components/schemas/NodeView.Accuracy"}, {type: "null"}]}
    NodeView.Accuracy:
      type: object
      required: [attempts, expectedSeconds, actualSeconds, share]
      properties:
        attempts: {type: integer}
        expectedSeconds: {type: number}
        actualSeconds: {type: number}
        share: {type: number}
    Outcome:
      type: object
      required: [blame, errorTail, events]
      properties:
        output: {anyOf: [{$ref: "#/components/schemas/Content"}, {type: "null"}]}
        exitStatus: {type: [integer, "null"]}
        failure: {type: [string, "null"]}
        blame: {type: string, enum: [task, node, disk, device, annex, nobody]}
        errorTail: {type: string}
        usage: {anyOf: [{$ref: "#/components/schemas/Usage"}, {type: "null"}]}
        events: {type: array, items: {type: string}}
    Outlet:
      type: object
      required: []
      properties:
        folder: {type: [string, "null"]}
        topic: {type: [string, "null"]}
        node: {type: [string, "null"]}
    Outlook:
      type: object
      required: [now, expected]
      properties:
        now: {$ref: "#/components/schemas/Load"}
        expected: {$ref: "#/components/schemas/Load"}
        forecaster: {type: [string, "null"]}
    Pace:
      type: object
      required: [lostSeconds, slowdown]
      properties:
        lostSeconds: {type: number}
        slowdown: {type: number}
    PackedJob:
      type: object
      required: [name, priority, params, tasks, files]
      properties:
        name: {type: string}
        priority: {type: string, enum: [low, medium, high]}
        deadlineSeconds: {type: [number, "null"]}
        params: {type: object, additionalProperties: {type: string}}
        tasks: {type: array, items: {$ref: "#/components/schemas/TaskLine"}}
        files: {type: object, additionalProperties: {$ref: "#/components/schemas/Content"}}
    Peer:
      type: object
      required: [node, urls]
      properties:
        node: {type: string}
        urls: {type: array, items: {type: string}}
    Profile:
      type: object
      required: [job, task, mode, recipe, node, speed, cores, runs, footprints]
      properties:
        job: {type: string}
        task: {type: string}
        mode: {type: integer}
        recipe: {type: string}
        node: {type: string}
        speed: {type: number}
        cores: {type: integer}
        runs: {type: integer}
        footprints: {type: array, items: {$ref: "#/components/schemas/Footprint"}}
    Profiles:
      type: object
      required: [format, profiles]
      properties:
        format: {type: integer}
        profiles: {type: array, items: {$ref: "#/components/schemas/Profile"}}
    Reject:
      type: object
      required: [application, item, job, reason, nodes]
      properties:
        application: {type: string}
        item: {$ref: "#/components/schemas/Item"}
        job: {type: string}
        reason: {type: string}
        nodes: {type: array, items: {type: string}}
    Resources:
      type: object
      required: [slots, memoryBytes, devices]
      properties:
        slots: {type: integer}
        memoryBytes: {type: integer}
        devices: {type: object, additionalProperties: {type: integer}}
    ResultFile:
      type: object
      required: [task, path, bytes, sha256, output]
      properties:
        task: {type: string}
        path: {type: string}
        bytes: {type: integer}
        sha256: {type: string}
        output: {type: string}
    Results:
      type: object
      required: [files]
      properties:
        files: {type: array, items: {$ref: "#/components/schemas/ResultFile"}}
    SchedulerChoice:
      type: object
      required: []
      properties:
        name: {type: [string, "null"]}
    Task:
      type: object
      required: [id, inputs, modes, nodes, env, retries, keep, replicas]
      properties:
        id: {type: string}
        item: {type: [string, "null"]}
        inputs: {type: array, items: {$ref: "#/components/schemas/Input"}}
        modes: {type: array, items: {$ref: "#/components/schemas/Mode"}}
        nodes: {type: array, items: {type: string}}
        env: {type: object, additionalProperties: {type: string}}
        retries: {type: integer}
        timeoutSeconds: {type: [number, "null"]}
        keep: {type: boolean}
        replicas: {type: integer}
        graceSeconds: {type: [number, "null"]}
    TaskLine:
      type: object
      required: [id]
      properties:
        id: {type: string}
        item: {type: [string, "null"]}
        inputs: {anyOf: [{type: array, items: {$ref: "#/components/schemas/Input"}}, {type: "null"}]}
        modes: {anyOf: [{type: array, items: {$ref: "#/components/schemas/Mode"}}, {type: "null"}]}
        commands: {anyOf: [{type: array, items: {type: array, items: {type: string}}}, {type: "null"}]}
        nodes: {anyOf: [{type: array, items: {type: string}}, {type: "null"}]}
        env: {anyOf: [{type: object, additionalProperties: {type: string}}, {type: "null"}]}
        retries: {type: [integer, "null"]}
        timeoutSeconds: {type: [number, "null"]}
        keep: {type: [boolean, "null"]}
        replicas: {type: [integer, "null"]}
        graceSeconds: {type: [number, "null"]}
    TaskView:
      type: object
      required: [id, state, inputs, attempts, without, notes, history]
      properties:
        id: {type: string}
        state: {type: string, enum: [waiting, running, stopping, done, failed, skipped, cancelled]}
        inputs: {type: array, items: {type: string}}
        node: {type: [string, "null"]}
        planned: {anyOf: [{$ref: "#/components/schemas/TaskView.Planned"}, {type: "null"}]}
        attempts: {type: integer}
        reason: {type: [string, "null"]}
        without: {type: array, items: {type: string}}
        notes: {type: array, items: {type: string}}
        history: {type: array, items: {$ref: "#/components/schemas/TaskView.AttemptView"}}
    TaskView.AttemptView:
      type: object
      required: [number, assignment, where, members, resumed, grounds, hauls, startSeconds, queuedSeconds, seconds, accepted, outvoted]
      properties:
        number: {type: integer}
        assignment: {type: string}
        where: {$ref: "#/components/schemas/Peer"}
        annex: {type: [string, "null"]}
        mode: {type: [string, "null"]}
        members: {type: array, items: {$ref: "#/components/schemas/Peer"}}
        resumed: {type: boolean}
        grounds: {type: string}
        hauls: {type: array, items: {$ref: "#/components/schemas/Haul"}}
        startSeconds: {type: number}
        queuedSeconds: {type: number}
        seconds: {type: number}
        estimate: {anyOf: [{$ref: "#/components/schemas/Estimate"}, {type: "null"}]}
        remainingSeconds: {type: [number, "null"]}
        outcome: {anyOf: [{$ref: "#/components/schemas/Outcome"}, {type: "null"}]}
        accepted: {type: boolean}
        outvoted: {type: boolean}
    TaskView.Planned:
      type: object
      required: [nodes, startSeconds, finishSeconds]
      properties:
        nodes: {type: array, items: {type: string}}
        startSeconds: {type: number}
        finishSeconds: {type: number}
    Upgrade:
      type: object
      required: [name, nodes, by, at]
      properties:
        name: {type: string}
        file: {anyOf: [{$ref: "#/components/schemas/Content"}, {type: "null"}]}
        undoes: {type: [string, "null"]}
        nodes: {type: array, items: {type: string}}
        by: {type: string}
        at: {type: string}
    UpgradeOrder:
      type: object
      required: [name]
      properties:
        name: {type: string}
        file: {anyOf: [{$ref: "#/components/schemas/Content"}, {type: "null"}]}
        undoes: {type: [string, "null"]}
        nodes: {anyOf: [{type: array, items: {type: string}}, {type: "null"}]}
    UpgradeView:
      type: object
      required: [id, number, upgrade, state, inForce, nodes]
      properties:
        id: {type: string}
        number: {type: integer}
        upgrade: {$ref: "#/components/schemas/Upgrade"}
        state: {type: string, enum: [rolling, failed, committed]}
        cause: {type: [string, "null"]}
        inForce: {type: boolean}
        nodes: {type: array, items: {$ref: "#/components/schemas/UpgradeView.Part"}}
    UpgradeView.Part:
      type: object
      required: [id, away]
      properties:
        id: {type: string}
        away: {type: boolean}
        stage: {anyOf: [{type: string, enum: [fetching, ready, trying, passed, reverting, applied, failed, unchanged]}, {type: "null"}]}
        cause: {type: [string, "null"]}
    Upgrades:
      type: object
      required: [upgrades]
      properties:
        upgrades: {type: array, items: {$ref: "#/components/schemas/UpgradeView"}}
    Usage:
      type: object
      required: [cpuSeconds, threads, busySeconds, lostSeconds, peakMemoryBytes]
      properties:
        cpuSeconds: {type: number}
        threads: {type: number}
        busySeconds: {type: number}
        lostSeconds: {type: number}
        peakMemoryBytes: {type: integer}
    Vitals:
      type: object
      required: [cores, load, freeMemoryBytes, freeDiskBytes, paces, links]
      properties:
        cores: {$ref: "#/components/schemas/Cores"}
        load: {$ref: "#/components/schemas/Outlook"}
        hindsight: {anyOf: [{$ref: "#/components/schemas/Vitals.Hindsight"}, {type: "null"}]}
        freeMemoryBytes: {type: integer}
        freeDiskBytes: {type: integer}
        battery: {type: [number, "null"]}
        paces: {type: object, additionalProperties: {$ref: "#/components/schemas/Pace"}}
        links: {type: object, additionalProperties: {type: object, additionalProperties: {type: number}}}
    Vitals.Hindsight:
      type: object
      required: [expected, actual]
      properties:
        expected: {$ref: "#/components/schemas/Load"}
        actual: {$ref: "#/components/schemas/Load"}
