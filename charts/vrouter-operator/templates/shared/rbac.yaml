{{- /* Copied from charts/shared/templates/rbac.yaml by "make generate". DO NOT EDIT. */ -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ .Chart.Name }}
  {{- include "operator.home" . | nindent 2 }}
---
{{- /* Rights on cluster-scoped kinds stand apart, since watchNamespaces binds the others by namespace. */}}
{{- $clusterScoped := list "nodes" "priorityclasses" "storageclasses" "subjectaccessreviews" }}
{{- $namespaced := list }}
{{- $clusterwide := list }}
{{- range $rule := (.Files.Get "generated/role.yaml" | fromYaml).rules }}
{{- range $rule.resources }}
{{- $single := merge (dict "resources" (list .)) $rule }}
{{- if has . $clusterScoped }}{{ $clusterwide = append $clusterwide $single }}{{ else }}{{ $namespaced = append $namespaced $single }}{{ end }}
{{- end }}
{{- end }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ .Chart.Name }}
  labels: {{- include "operator.labels" . | nindent 4 }}
rules:
  {{- toYaml $namespaced | nindent 2 }}
  - apiGroups: [events.k8s.io]
    resources: [events]
    verbs: [create, patch]
{{- range .Values.watchNamespaces | default (list "") }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ if . }}RoleBinding{{ else }}ClusterRoleBinding{{ end }}
metadata:
  name: {{ $.Chart.Name }}
  {{- with . }}
  namespace: {{ quote . }}
  {{- end }}
  labels: {{- include "operator.labels" $ | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ $.Chart.Name }}}
{{ include "operator.subjects" $ }}
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ .Chart.Name }}-clusterwide
  labels: {{- include "operator.labels" . | nindent 4 }}
rules:
  {{- toYaml $clusterwide | nindent 2 }}
  # Its UID names the management cluster.
  - apiGroups: [""]
    resources: [namespaces]
    resourceNames: [kube-system]
    verbs: [get]
  # These two check the callers of the metrics endpoint.
  - apiGroups: [authentication.k8s.io]
    resources: [tokenreviews]
    verbs: [create]
  - apiGroups: [authorization.k8s.io]
    resources: [subjectaccessreviews]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ .Chart.Name }}-clusterwide
  labels: {{- include "operator.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ .Chart.Name }}-clusterwide}
{{ include "operator.subjects" . }}
---
# Bind this to whatever scrapes the operator.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ .Chart.Name }}-metrics-reader
  labels: {{- include "operator.labels" . | nindent 4 }}
rules:
  - nonResourceURLs: [/metrics]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ .Chart.Name }}-leader-election
  {{- include "operator.home" . | nindent 2 }}
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [{{ .Chart.Name }}.switchyard.io{{ range .Values.shards }}, {{ $.Chart.Name }}-{{ . }}.switchyard.io{{ end }}]
    verbs: [get, update]
  - apiGroups: [""]
    resources: [events]
    verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ .Chart.Name }}-leader-election
  {{- include "operator.home" . | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ .Chart.Name }}-leader-election}
{{ include "operator.subjects" . }}
{{- with .Values.clustersNamespace }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $.Chart.Name }}-clusters
  namespace: {{ quote . }}
  labels: {{- include "operator.labels" $ | nindent 4 }}
rules:
  - apiGroups: [""]
    resources: [secrets]
    verbs: [list, watch]
  - apiGroups: [events.k8s.io]
    resources: [events]
    verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ $.Chart.Name }}-clusters
  namespace: {{ quote . }}
  labels: {{- include "operator.labels" $ | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $.Chart.Name }}-clusters}
{{ include "operator.subjects" $ }}
{{- end }}
