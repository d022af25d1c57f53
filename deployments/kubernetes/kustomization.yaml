apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: gridwright
resources:
  - namespace.yaml
  - deployment.yaml
  - service.yaml
  - autoscaler.yaml
  - disruption-budget.yaml
labels:
  - pairs:
      app.kubernetes.io/name: gridwright
    includeSelectors: true
images:
  - name: gridwright
    newName: gridwright # where you pushed the image
    newTag: dev
# To require a bearer token, add "token" to this list.
components: []
