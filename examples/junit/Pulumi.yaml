# mvn test     runs the program on a simulated copy of the cluster in cluster.yaml
# pulumi up    runs it on the real one
name: web
runtime: java
description: A web server that is cloned from a template, with a test that needs no cluster.
