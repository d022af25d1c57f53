apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: gridwright-results
spec:
  accessModes: [ReadWriteMany] # the Job's pods run on several nodes
  resources:
    requests: { storage: 1Gi }
