{{- /* Copied from charts/shared/templates/_helpers.tpl by "make generate". DO NOT EDIT. */ -}}
{{/* An operator is installed once per cluster, since its CRDs are, so its objects are named after the chart. */}}
{{- define "operator.selector" -}}
app.kubernetes.io/name: {{ .Chart.Name }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "operator.labels" -}}
{{ include "operator.selector" . }}
app.kubernetes.io/part-of: switchyard
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{- define "operator.image" -}}
{{ printf "%s:%s" (required "image.repository must name the operator's image" .Values.image.repository) (.Values.image.tag | default .Chart.AppVersion) }}
{{- with .Values.image.digest }}@{{ . }}{{ end }}
{{- end }}

{{/* The metadata of the operator's own objects, less the name. */}}
{{- define "operator.home" -}}
namespace: {{ .Release.Namespace | quote }}
labels: {{- include "operator.labels" . | nindent 2 }}
{{- end }}

{{- define "operator.host" -}}
{{ .Chart.Name }}.{{ .Release.Namespace }}.svc
{{- end }}

{{/* The Secret with the certificate of the webhooks and the metrics. */}}
{{- define "operator.tlsSecret" -}}
{{ .Chart.Name }}-{{ ternary "issued-tls" "tls" .Values.certManager.enabled }}
{{- end }}

{{/* The subjects of a binding. */}}
{{- define "operator.subjects" -}}
subjects:
  - kind: ServiceAccount
    name: {{ .Chart.Name }}
    namespace: {{ .Release.Namespace | quote }}
{{- end }}
