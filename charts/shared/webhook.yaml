{{- if .Values.webhooks.enabled }}
{{- $name := printf "%s-webhook" .Chart.Name }}
{{- /* An upgrade keeps the certificate, or running pods would be distrusted until they saw the new one. */}}
{{- $keys := (lookup "v1" "Secret" .Release.Namespace $name).data }}
{{- if not $keys }}
{{- $host := printf "%s.%s.svc" .Chart.Name .Release.Namespace }}
{{- $ca := genCA $name 3650 }}
{{- $server := genSignedCert $name nil (list $host) 3650 $ca }}
{{- $keys = dict "ca.crt" (b64enc $ca.Cert) "tls.crt" (b64enc $server.Cert) "tls.key" (b64enc $server.Key) }}
{{- end }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "operator.labels" . | nindent 4 }}
type: kubernetes.io/tls
data: {{- toYaml $keys | nindent 2 }}
---
{{- $webhooks := (.Files.Get "generated/webhook/manifests.yaml" | fromYaml).webhooks }}
{{- range $webhooks }}
{{- $_ := set .clientConfig "caBundle" (get $keys "ca.crt") }}
{{- $_ := set .clientConfig.service "name" $.Chart.Name }}
{{- $_ := set .clientConfig.service "namespace" $.Release.Namespace }}
{{- end }}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: {{ .Chart.Name }}
  labels: {{- include "operator.labels" . | nindent 4 }}
webhooks: {{- toYaml $webhooks | nindent 2 }}
{{- end }}
