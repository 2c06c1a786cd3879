{{- if .Values.serviceMonitor.enabled }}
{{- $scraper := printf "%s-scraper" .Chart.Name }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $scraper }}
  {{- include "operator.home" . | nindent 2 }}
automountServiceAccountToken: false
---
apiVersion: v1
kind: Secret
metadata:
  name: {{ $scraper }}
  {{- include "operator.home" . | nindent 2 }}
  annotations:
    kubernetes.io/service-account.name: {{ $scraper }}
type: kubernetes.io/service-account-token
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $scraper }}
  labels: {{- include "operator.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ .Chart.Name }}-metrics-reader}
subjects:
  - {kind: ServiceAccount, name: {{ $scraper }}, namespace: {{ .Release.Namespace | quote }}}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ .Chart.Name }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- merge (include "operator.labels" . | fromYaml) .Values.serviceMonitor.labels | toYaml | nindent 4 }}
spec:
  selector:
    matchLabels: {{- include "operator.selector" . | nindent 6 }}
  endpoints:
    - port: metrics
      scheme: https
      interval: {{ .Values.serviceMonitor.interval }}
      # The label "namespace" names that of a resource, not the operator's.
      honorLabels: true
      authorization:
        credentials: {name: {{ $scraper }}, key: token}
      tlsConfig:
        serverName: {{ include "operator.host" . }}
        ca:
          secret: {name: {{ include "operator.tlsSecret" . }}, key: ca.crt}
{{- end }}
