# Packs images for the downlink. The times are those of the Dependable Multiprocessor's Table 1.
tasks:
  - id: pack
    files: [target/payload.jar]
    env: {LC_ALL: C.UTF-8} # Java 17 takes the encoding of file names from the locale
    run: exec java -XX:TieredStopAtLevel=1 -jar target/payload.jar compress in out
    modes:
      - {cpu: 1, seconds: 50}
      - {cpu: 2, seconds: 25}
