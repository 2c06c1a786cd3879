{{/* The flags that only this operator has. */}}
{{- define "operator.args" -}}
{{- with .Values.ovn.image }}
- {{ printf "--default-ovn-image=%s" . | quote }}
{{- end }}
{{- with .Values.ovn.imagePullPolicy }}
- {{ printf "--default-image-pull-policy=%s" . | quote }}
{{- end }}
{{- end }}
