{{- /* Copied from charts/shared/templates/alerts.yaml by "make generate". DO NOT EDIT. */ -}}
{{- if .Values.alerts.enabled }}
{{- $group := first (.Files.Get "generated/alerts.yaml" | fromYaml).groups }}
{{- $unknown := .Values.alerts.disabled }}
{{- $rules := list }}
{{- range $group.rules }}
{{- $unknown = without $unknown .alert }}
{{- if not (has .alert $.Values.alerts.disabled) }}
{{- $_ := set .annotations "runbook_url" (replace "docs/runbooks.md" $.Values.alerts.runbooksURL .annotations.runbook_url) }}
{{- $lease := printf "%s.switchyard.io" $.Chart.Name }}
{{- if contains $lease .expr }}
{{- $rule := . }}
{{- $main := .expr }}
{{- range $.Values.shards }}
{{- $_ := set $rule "expr" (printf "%s or %s" $rule.expr (replace $lease (printf "%s-%s.switchyard.io" $.Chart.Name .) $main)) }}
{{- end }}
{{- end }}
{{- $rules = append $rules . }}
{{- end }}
{{- end }}
{{- with $unknown }}
{{- fail (printf "alerts.disabled: this chart has no alert %s" (join ", " .)) }}
{{- end }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ .Chart.Name }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- merge (include "operator.labels" . | fromYaml) .Values.alerts.labels | toYaml | nindent 4 }}
spec:
  groups:
    - name: {{ $group.name }}
      rules: {{- toYaml $rules | nindent 8 }}
{{- end }}
