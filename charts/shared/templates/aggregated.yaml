{{- $group := "" }}
{{- $resources := list }}
{{- range $path, $_ := .Files.Glob "generated/crds/*.yaml" }}
{{- $spec := ($.Files.Get $path | fromYaml).spec }}
{{- $group = $spec.group }}
{{- $resources = append $resources $spec.names.plural }}
{{- end }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ .Chart.Name }}-view
  labels:
    {{- include "operator.labels" . | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-view: {{ .Values.rbac.aggregateToView | quote }}
rules:
  - apiGroups: [{{ $group }}]
    resources: {{ toJson $resources }}
    verbs: [get, list, watch]
---
# Status is left out: the operator acts on what it stored there.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ .Chart.Name }}-edit
  labels:
    {{- include "operator.labels" . | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-edit: {{ .Values.rbac.aggregateToEdit | quote }}
rules:
  - apiGroups: [{{ $group }}]
    resources: {{ toJson $resources }}
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
