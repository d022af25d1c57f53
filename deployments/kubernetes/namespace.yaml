apiVersion: v1
kind: Namespace
metadata:
  name: gridwright
  labels:
    pod-security.kubernetes.io/enforce: restricted
    # "enforce" judges only pods. "warn" also judges a Deployment or a Job when it is applied.
    pod-security.kubernetes.io/warn: restricted
