openapi: 3.1.0
info:
  title: Gridwright
  version: "1"
paths: {}
