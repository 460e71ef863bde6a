name: edges
params: {image: "", width: 160, height: 120}
tasks:
  - id: scene
    files: [scene.awk, "${image}"]
    run: |
      if [ -z "$image" ]; then LC_ALL=C awk -v width="$width" -v height="$height" -f scene.awk > out/scene.pgm
      elif [ "$(head -c 2 < "$image")" = P5 ]; then cp -- "$image" out/scene.pgm
      else echo "$image is not a binary PGM: it does not begin with P5" >&2; exit 1; fi
    seconds: 0.1
  - id: filter
    inputs: [scene]
    modes:
      # The times are those of the Dependable Multiprocessor's edge filter. An emulated board is in fact the slower.
      - fpga: 1
        bitstream: sobel.v
        run: '"$ORRERY_DEVICE" < in/scene/scene.pgm > out/edges.pgm'
        seconds: 5
      - cpu: 1
        files: [sobel.awk]
        run: od -An -v -tu1 in/scene/scene.pgm | LC_ALL=C awk -f sobel.awk > out/edges.pgm
        seconds: 10
