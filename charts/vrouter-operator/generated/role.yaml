---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: generated
rules:
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - list
- apiGroups:
  - ""
  resources:
  - pods/exec
  verbs:
  - create
  - get
- apiGroups:
  - ""
  resources:
  - secrets
  verbs:
  - get
- apiGroups:
  - authorization.k8s.io
  resources:
  - subjectaccessreviews
  verbs:
  - create
- apiGroups:
  - kubevirt.io
  resources:
  - virtualmachineinstances
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - vrouter.kojuro.date
  resources:
  - proxmoxclusters
  - vrouterbindings
  verbs:
  - get
  - list
  - patch
  - watch
- apiGroups:
  - vrouter.kojuro.date
  resources:
  - proxmoxclusters/status
  - vrouterbindings/status
  - vrouterconfigs/status
  - vroutertargets/status
  verbs:
  - patch
- apiGroups:
  - vrouter.kojuro.date
  resources:
  - vrouterbindings/finalizers
  verbs:
  - update
- apiGroups:
  - vrouter.kojuro.date
  resources:
  - vrouterconfigs
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - update
  - watch
- apiGroups:
  - vrouter.kojuro.date
  resources:
  - vrouterparams
  - vroutertargets
  - vroutertemplates
  verbs:
  - get
  - list
  - watch
