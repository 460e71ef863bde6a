<?xml version="1.0" encoding="UTF-8"?>
<!-- Empty, so that a node reads no repository or password from the user's own Maven settings. -->
<settings/>
