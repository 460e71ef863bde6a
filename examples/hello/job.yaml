name: hello
params: {greeting: Hello}
tasks:
  - id: greet
    each: [Mercury, Venus, Earth]
    run: echo "$greeting, $ORRERY_ITEM, from $ORRERY_NODE" > out/line.txt
  - id: gather
    inputs: [greet]
    run: cat in/*/line.txt > out/greetings.txt
