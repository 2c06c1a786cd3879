{{- if .Values.networkPolicy.enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ .Chart.Name }}
  {{- include "operator.home" . | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "operator.selector" . | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    {{- if .Values.webhooks.enabled }}
    # No selector can name the API server.
    - ports: [{port: webhook}]
    {{- end }}
    - ports: [{port: metrics}]
      {{- with .Values.networkPolicy.metricsFrom }}
      from: {{ toJson . }}
      {{- end }}
{{- end }}
