apiVersion: apps/v1
kind: Deployment
metadata:
  name: gridwright
spec:
  # No "replicas": the autoscaler owns it.
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  template:
    metadata:
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      automountServiceAccountToken: false
      # The Service would otherwise add GRIDWRIGHT_* variables, which is where flags are read from.
      enableServiceLinks: false
      # The pause below, then --shutdown-grace, then time to write the answers.
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: gridwright
      containers:
        - name: gridwright
          image: gridwright
          args:
            - --workers=2 # one for each CPU requested
            - --max-memory=512MiB
            - --shutdown-grace=10s
          ports:
            - { name: http, containerPort: 8080 }
          # No CPU limit: --workers bounds the solves, and throttling would stall quick requests and probes too.
          # The memory is --max-memory and the largest solve on each worker, with room for the collector.
          resources:
            requests: { cpu: "2", memory: 2Gi }
            limits: { memory: 2Gi }
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 3
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 3
          lifecycle:
            # Keep serving until the Service has stopped sending requests here.
            preStop:
              sleep: { seconds: 5 }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
