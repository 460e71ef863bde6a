# Two slow drones and a fast ground station. The second drone is at the edge of the radio's range.
nodes:
  - {id: n1}
  - {id: n2}
  - {id: n3, speed: 4, slots: 2}
links:
  - {between: [n1, n3], bytesPerSecond: 2500000}
  - {between: [n2, n3], bytesPerSecond: 250000}
  - {between: [n1, n2], bytesPerSecond: 250000}
