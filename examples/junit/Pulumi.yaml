# mvn test     runs the program on a simulated copy of the cluster in cluster.yaml
# pulumi up    runs it on the real one
name: web
runtime: java
description: Web servers that are cloned from a template, with tests that need no cluster.
