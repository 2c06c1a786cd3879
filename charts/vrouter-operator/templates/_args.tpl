{{/* The flags that only this operator has. */}}
{{- define "operator.args" -}}
- {{ printf "--default-daemon-image=%s" (.Values.daemon.image | default (include "operator.image" .)) | quote }}
{{- with .Values.daemon.imagePullPolicy | default .Values.image.pullPolicy }}
- {{ printf "--default-image-pull-policy=%s" . | quote }}
{{- end }}
{{- end }}
