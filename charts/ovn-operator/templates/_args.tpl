{{/* The flags that only this operator has. */}}
{{- define "operator.args" -}}
- {{ printf "--default-uploader-image=%s" (.Values.ovn.uploaderImage | default (include "operator.image" .)) | quote }}
{{- with .Values.ovn.image }}
- {{ printf "--default-ovn-image=%s" . | quote }}
{{- end }}
{{- with .Values.ovn.imagePullPolicy }}
- {{ printf "--default-image-pull-policy=%s" . | quote }}
{{- end }}
{{- end }}
