---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: generated
rules:
- apiGroups:
  - ""
  resources:
  - nodes
  verbs:
  - get
  - list
  - watch
