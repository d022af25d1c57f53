# Lists one configuration of every class. The pods only fetch pages; the service's replicas do the work.
apiVersion: batch/v1
kind: Job
metadata:
  name: gridwright-enumerate
spec:
  completionMode: Indexed
  completions: 8 # the number of shards
  parallelism: 4 # about the number of workers in all replicas
  backoffLimitPerIndex: 3
  podFailurePolicy:
    rules:
      - action: FailJob # the service refused the request, and would again
        onExitCodes: { operator: In, values: [2] }
      - action: Ignore
        onPodConditions: [{ type: DisruptionTarget }]
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: shard
          image: curlimages/curl:8.14.1
          command: [sh, /script/enumerate-shard.sh]
          env:
            - name: PROBLEM
              value: '{"shape": [5, 5], "radix": 2, "group": "full"}'
            - { name: FORM, value: number }
            - { name: PAGE_SIZE, value: "100000" }
            - { name: SHARD_COUNT, value: set by kustomize }
            - { name: SERVICE_URL, value: "http://gridwright:8080" }
            - { name: RESULTS, value: /results }
            - name: TOKEN
              valueFrom:
                secretKeyRef: { name: gridwright-token, key: token, optional: true }
          resources:
            requests: { cpu: 100m, memory: 64Mi }
            limits: { memory: 256Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: script, mountPath: /script, readOnly: true }
            - { name: results, mountPath: /results }
            - { name: scratch, mountPath: /tmp }
      volumes:
        - name: script
          configMap: { name: gridwright-enumerate }
        - name: results
          persistentVolumeClaim: { claimName: gridwright-results }
        - name: scratch
          emptyDir: {}
