{{- if not .Values.namespaces }}
{{- fail "namespaces must list at least one namespace" }}
{{- end }}
{{- $name := printf "switchyard:%s:%s" .Release.Namespace .Release.Name }}
{{- $rules := include "access.rules" (list . "namespaced") | trim | required "operators must choose at least one operator" }}
{{- range uniq .Values.namespaces }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $name }}
  namespace: {{ quote . }}
  labels: {{- include "access.labels" $ | nindent 4 }}
rules: {{- $rules | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ $name }}
  namespace: {{ quote . }}
  labels: {{- include "access.labels" $ | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ quote $name }}}
{{ include "access.subjects" $ }}
{{- end }}
{{- with include "access.rules" (list . "clusterwide") | trim }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}
  labels: {{- include "access.labels" $ | nindent 4 }}
rules: {{- . | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $name }}
  labels: {{- include "access.labels" $ | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ quote $name }}}
{{ include "access.subjects" $ }}
{{- end }}
