# A busy worker uses one whole CPU, so utilization is the share of workers that are busy.
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: gridwright
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: gridwright }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 70 }
