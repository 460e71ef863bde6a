# Two drones photograph a field, and a ground station maps what they find. See README.md.
name: drone-survey
scheduler: heft
params:
  camera1: camera1
  camera2: camera2
  downlink: downlink
  payload: ../payload/target/payload.jar
  # For `simulate`:
  ingress: 400000 # bytes a second, from each drone
  duration: 1800
buffers:
  - {id: frames1, watch: "${camera1}", nodes: [n1], limit: 2000, whenFull: drop-oldest}
  - {id: frames2, watch: "${camera2}", nodes: [n2], limit: 2000, whenFull: drop-oldest}
  - {id: sightings}
applications:
  - &detect
    id: detect1
    reads: frames1
    writes: sightings
    batch: 10
    parallel: 2
    deadline: 30
    tasks:
      - id: detect
        files: ["${payload}"]
        env: {LC_ALL: C.UTF-8}
        run: exec java -XX:TieredStopAtLevel=1 -jar "$payload" detect in out
        secondsPerItem: 4
  - <<: *detect
    id: detect2
    reads: frames2
  - id: fuse
    reads: sightings
    start: {every: 10}
    priority: high
    deliver: {folder: "${downlink}", node: n3}
    tasks:
      - id: fuse
        nodes: [n3]
        files: ["${payload}"]
        env: {LC_ALL: C.UTF-8}
        run: exec java -XX:TieredStopAtLevel=1 -jar "$payload" fuse in out
        seconds: 1
simulation:
  network: network.yaml
  duration: ${duration}
  buffers:
    frames1: &camera {bytesPerSecond: "${ingress}", itemBytes: 2000000}
    frames2: *camera
  applications:
    detect1: &sightings {fileBytes: 200}
    detect2: *sightings
    fuse: {files: 1, fileBytes: 2000}
