{{/* The flags that only this operator has. */}}
{{- define "operator.args" -}}
{{- end }}
