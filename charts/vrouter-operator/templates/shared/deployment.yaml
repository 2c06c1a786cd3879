{{- /* Copied from charts/shared/templates/deployment.yaml by "make generate". DO NOT EDIT. */ -}}
{{- range $shard := prepend (.Values.shards | default list) "" }}
{{- $name := compact (list $.Chart.Name $shard) | join "-" }}
{{- with $ }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}
  {{- include "operator.home" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels: {{- include "operator.selector" . | nindent 6 }}
      switchyard.io/manager: {{ $name }}
  template:
    metadata:
      labels: {{- merge (dict "switchyard.io/manager" $name) (include "operator.labels" . | fromYaml) .Values.podLabels | toYaml | nindent 8 }}
      {{- with .Values.podAnnotations }}
      annotations: {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ .Chart.Name }}
      {{- range $field := list "imagePullSecrets" "priorityClassName" "nodeSelector" "tolerations" "affinity" }}
      {{- with get $.Values $field }}
      {{ $field }}: {{ toJson . }}
      {{- end }}
      {{- end }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels: {{- include "operator.selector" . | nindent 14 }}
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: manager
          image: {{ include "operator.image" . | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            - {{ printf "--clusters-namespace=%s" (.Values.clustersNamespace | default "") | quote }}
            - --enable-webhooks={{ .Values.webhooks.enabled }}
            - --webhook-cert-dir=/etc/switchyard/tls
            - --metrics-cert-dir=/etc/switchyard/tls
            {{- with .Values.watchNamespaces }}
            - --watch-namespaces={{ join "," . }}
            {{- end }}
            {{- if $shard }}
            - --watch-label-selector=switchyard.io/shard={{ $shard }}
            - --leader-election-id={{ $name }}.switchyard.io
            {{- else if .Values.shards }}
            - --watch-label-selector=switchyard.io/shard notin ({{ join "," .Values.shards }})
            {{- end }}
            {{- include "operator.args" . | nindent 12 }}
            {{- range .Values.extraArgs }}
            - {{ quote . }}
            {{- end }}
          ports:
            - {name: metrics, containerPort: 8443}
            - {name: probes, containerPort: 8081}
            - {name: webhook, containerPort: 9443}
          startupProbe:
            httpGet: {path: /readyz, port: probes}
            periodSeconds: 1
            timeoutSeconds: 5
            failureThreshold: 120
          readinessProbe:
            httpGet: {path: /readyz, port: probes}
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /healthz, port: probes}
            timeoutSeconds: 5
          resources: {{- toYaml .Values.resources | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tls, mountPath: /etc/switchyard/tls, readOnly: true}
      volumes:
        - name: tls
          secret: {secretName: {{ include "operator.tlsSecret" . }}}
{{- end }}
{{- end }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ .Chart.Name }}
  {{- include "operator.home" . | nindent 2 }}
spec:
  selector: {{- include "operator.selector" . | nindent 4 }}
  ports:
    - {name: webhook, port: 443, targetPort: webhook}
    - {name: metrics, port: 8443, targetPort: metrics}
{{- if and .Values.podDisruptionBudget.enabled (gt (int .Values.replicas) 1) }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ .Chart.Name }}
  {{- include "operator.home" . | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "operator.selector" . | nindent 6 }}
{{- end }}
