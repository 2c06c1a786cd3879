{{- if .Values.dashboards.enabled }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Chart.Name }}-dashboards
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- merge (include "operator.labels" . | fromYaml) .Values.dashboards.labels | toYaml | nindent 4 }}
data:
  {{- /* Grafana's sidecar puts the files of all ConfigMaps into one folder. */}}
  {{- range $path, $_ := .Files.Glob "generated/dashboards/*.json" }}
  {{ $.Chart.Name }}-{{ base $path }}: {{ $.Files.Get $path | fromJson | toJson | quote }}
  {{- end }}
{{- end }}
