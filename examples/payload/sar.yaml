# Focuses a radar image. The times are those of the Dependable Multiprocessor's Table 1.
tasks:
  - id: focus
    files: [target/payload.jar]
    env: {LC_ALL: C.UTF-8} # Java 17 takes the encoding of file names from the locale
    run: exec java -XX:TieredStopAtLevel=1 -jar target/payload.jar sar in out
    modes:
      - {cpu: 1, seconds: 600}
      - {fpga: 1, seconds: 30, bitstream: magnitude.v}
      - {cpu: 2, seconds: 300}
      - {cpu: 1, fpga: 1, seconds: 25, bitstream: magnitude.v}
      - {cpu: 2, fpga: 1, seconds: 20, bitstream: magnitude.v}
