# docs/deployment.md says how to make the secret that these need.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: lyceum
resources: [postgres.yaml, front-end.yaml, workers.yaml]
images:
  # Where your cluster finds the image that you built.
  - { name: lyceum, newName: lyceum, newTag: local }
