# Requires the bearer token in the Secret gridwright-token, under the key "token".
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: gridwright
      spec:
        template:
          spec:
            containers:
              - name: gridwright
                env:
                  - { name: GRIDWRIGHT_TOKEN_FILE, value: /token/token }
                volumeMounts:
                  - { name: token, mountPath: /token, readOnly: true }
            volumes:
              - name: token
                secret: { secretName: gridwright-token }
