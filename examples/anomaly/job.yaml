# Finds anomalies in a `timestamp,value` CSV with an ensemble of autoencoders. See README.md.
name: anomaly
params:
  data: data/synthetic-sample.csv # generated, not measured; `--set data=FILE` reads your own
tasks:
  - id: split
    files: [target/anomaly.jar, "${data}"]
    env: {LC_ALL: C.UTF-8} # Java 17 takes the encoding of file names from the locale
    run: java -Xmx256m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -jar target/anomaly.jar split "$data" out
    seconds: 0.4
  - id: train
    each: 8 # four views of the series, each learnt from either half of it
    inputs: [split]
    files: [target/anomaly.jar]
    run: java -Xmx64m -XX:+UseSerialGC -jar target/anomaly.jar train "$ORRERY_ITEM" in out
    seconds: 0.4
  - id: fuse
    inputs: [split, train]
    files: [target/anomaly.jar]
    run: java -Xmx256m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -jar target/anomaly.jar fuse in out
    seconds: 0.4
