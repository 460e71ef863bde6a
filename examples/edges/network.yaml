# `up` and `run` give a node an emulated board for each FPGA.
nodes:
  - {id: n1}
  - {id: n2, devices: {fpga: 1}}
