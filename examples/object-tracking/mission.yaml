# Mission 2 of the Dependable Multiprocessor. See README.md.
name: object-tracking
scheduler: gang-deadline
params:
  camera: camera
  downlink: downlink
  sarDeadline: 20
  payload: ../payload/target/payload.jar
  sobel: ../edges/sobel.v
  # For `simulate`:
  ingress: 500000 # bytes a second
  duration: 7200
  overhead: 0 # seconds for each run
buffers:
  - {id: images, watch: "${camera}", nodes: [n1]}
  - {id: products}
applications:
  - id: filter
    reads: images
    writes: products
    batch: 10
    priority: medium
    raise: [{items: 100, to: high}]
    tasks:
      - id: edges
        files: ["${payload}"]
        env: {LC_ALL: C.UTF-8}
        run: exec java -XX:TieredStopAtLevel=1 -jar "$payload" filter in out
        modes:
          - {cpu: 1, secondsPerItem: 10}
          - {fpga: 1, secondsPerItem: 5, bitstream: "${sobel}"}
          - {cpu: 2, secondsPerItem: 5}
          - {cpu: 1, fpga: 1, secondsPerItem: 4, bitstream: "${sobel}"}
          - {cpu: 2, fpga: 1, secondsPerItem: 3, bitstream: "${sobel}"}
  - id: sar
    job: ../payload/sar.yaml
    writes: products
    start: {event: target}
    priority: high
    deadline: ${sarDeadline}
  - id: compress
    job: ../payload/compress.yaml
    reads: products
    start: {items: 100}
    batch: 100
    priority: low
    raise: [{items: 200, to: medium}, {items: 300, to: high}]
    deliver: {folder: "${downlink}", node: n1}
simulation:
  network: ../payload/testbed.yaml
  duration: ${duration}
  overhead: ${overhead}
  buffers:
    # One detection for each 50 images on average, which is as often as mission 1 runs sar.
    images: {bytesPerSecond: "${ingress}", itemBytes: 2600000, detections: {target: 0.02}}
  applications:
    filter: {checkpoints: true}
    sar: {files: 1, fileBytes: 2600000}
    compress: {files: 1}
