{{- /* Copied from charts/shared/templates/tls.yaml by "make generate". DO NOT EDIT. */ -}}
{{- /* The webhook configuration is here because it must hold the CA that this file makes. */}}
{{- $secret := include "operator.tlsSecret" . }}
{{- $host := include "operator.host" . }}
{{- $keys := dict }}
{{- if .Values.certManager.enabled }}
{{- $issuer := .Values.certManager.issuerRef }}
{{- if not $issuer }}
{{- $issuer = dict "kind" "Issuer" "name" (printf "%s-ca" .Chart.Name) }}
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: {{ .Chart.Name }}-root
  {{- include "operator.home" . | nindent 2 }}
spec:
  selfSigned: {}
---
# With a CA of its own, the certificate is renewed with no moment in which the API server distrusts a pod.
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: {{ $issuer.name }}
  {{- include "operator.home" . | nindent 2 }}
spec:
  isCA: true
  commonName: {{ $issuer.name }}
  duration: 87600h
  privateKey: {algorithm: ECDSA, rotationPolicy: Never}
  secretName: {{ $issuer.name }}
  issuerRef: {kind: Issuer, name: {{ .Chart.Name }}-root}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: {{ $issuer.name }}
  {{- include "operator.home" . | nindent 2 }}
spec:
  ca: {secretName: {{ $issuer.name }}}
---
{{- end }}
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: {{ .Chart.Name }}
  {{- include "operator.home" . | nindent 2 }}
spec:
  commonName: {{ .Chart.Name }}
  dnsNames: [{{ $host }}]
  privateKey: {algorithm: ECDSA}
  secretName: {{ $secret }}
  issuerRef: {{ toJson $issuer }}
{{- else }}
{{- /* An upgrade keeps the certificate, or running pods would be distrusted until they saw the new one. */}}
{{- $keys = (lookup "v1" "Secret" .Release.Namespace $secret).data }}
{{- if not $keys }}
{{- $ca := genCA $secret 3650 }}
{{- $server := genSignedCert .Chart.Name nil (list $host) 3650 $ca }}
{{- $keys = dict "ca.crt" (b64enc $ca.Cert) "tls.crt" (b64enc $server.Cert) "tls.key" (b64enc $server.Key) }}
{{- end }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ $secret }}
  {{- include "operator.home" . | nindent 2 }}
type: kubernetes.io/tls
data: {{- toYaml $keys | nindent 2 }}
{{- end }}
{{- if .Values.webhooks.enabled }}
---
{{- $webhooks := (.Files.Get "generated/webhook/manifests.yaml" | fromYaml).webhooks }}
{{- range $webhook := $webhooks }}
{{- $_ := set .clientConfig.service "name" $.Chart.Name }}
{{- $_ := set .clientConfig.service "namespace" $.Release.Namespace }}
{{- with get $keys "ca.crt" }}
{{- $_ := set $webhook.clientConfig "caBundle" . }}
{{- end }}
{{- with $.Values.watchNamespaces }}
{{- $_ := set $webhook "namespaceSelector" (dict "matchExpressions" (list (dict "key" "kubernetes.io/metadata.name" "operator" "In" "values" .))) }}
{{- end }}
{{- end }}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: {{ .Chart.Name }}
  labels: {{- include "operator.labels" . | nindent 4 }}
  {{- if .Values.certManager.enabled }}
  annotations:
    cert-manager.io/inject-ca-from: {{ .Release.Namespace }}/{{ .Chart.Name }}
  {{- end }}
webhooks: {{- toYaml $webhooks | nindent 2 }}
{{- end }}
