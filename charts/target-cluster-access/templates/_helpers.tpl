{{- define "access.labels" -}}
app.kubernetes.io/name: {{ .Chart.Name }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/part-of: switchyard
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* The chosen operators' rules of one scope, as generated from their source. Takes the root and the scope. */}}
{{- define "access.rules" -}}
{{- $root := first . }}
{{- $scope := last . }}
{{- range $operator, $chosen := $root.Values.operators }}
{{- if $chosen }}
{{- with ($root.Files.Get (printf "generated/%s-%s.yaml" $operator $scope) | fromYaml).rules }}
{{ toYaml . }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}

{{- define "access.subjects" -}}
subjects:
  - kind: ServiceAccount
    name: {{ .Release.Name | quote }}
    namespace: {{ .Release.Namespace | quote }}
{{- end }}
