metadata:
  labels:
    app.kubernetes.io/component: server
    app.kubernetes.io/instance: edge
    app.kubernetes.io/name: vrouterdaemon
  name: edge-server
spec:
  replicas: 3
  selector:
    matchLabels:
      app.kubernetes.io/component: server
      app.kubernetes.io/instance: edge
      app.kubernetes.io/name: vrouterdaemon
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      labels:
        app.kubernetes.io/component: server
        app.kubernetes.io/instance: edge
        app.kubernetes.io/name: vrouterdaemon
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/component: server
                  app.kubernetes.io/instance: edge
                  app.kubernetes.io/name: vrouterdaemon
              topologyKey: kubernetes.io/hostname
            weight: 100
      automountServiceAccountToken: false
      containers:
      - args:
        - daemon
        - --cert-dir=/etc/switchyard/tls
        - --redis-address=redis:6379
        - --redis-prefix=edge.demo
        - --redis-username=edge
        - --redis-password-file=/etc/switchyard/redis-password/value
        - --redis-tls=true
        - --redis-ca-file=/etc/switchyard/redis-ca/value
        image: example.test/other:2
        imagePullPolicy: Always
        livenessProbe:
          failureThreshold: 3
          httpGet:
            path: /healthz
            port: health
          periodSeconds: 20
          timeoutSeconds: 5
        name: server
        ports:
        - containerPort: 50051
          name: agents
          protocol: TCP
        - containerPort: 50052
          name: control
          protocol: TCP
        - containerPort: 8080
          name: metrics
          protocol: TCP
        - containerPort: 8081
          name: health
          protocol: TCP
        readinessProbe:
          failureThreshold: 3
          httpGet:
            path: /readyz
            port: health
          periodSeconds: 2
          timeoutSeconds: 5
        resources:
          limits:
            memory: 1Gi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /etc/switchyard/tls
          name: tls
          readOnly: true
        - mountPath: /etc/switchyard/redis-password
          name: redis-password
          readOnly: true
        - mountPath: /etc/switchyard/redis-ca
          name: redis-ca
          readOnly: true
      enableServiceLinks: false
      nodeSelector:
        role: edge
      priorityClassName: high
      securityContext:
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 65532
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 30
      topologySpreadConstraints:
      - labelSelector:
          matchLabels:
            app.kubernetes.io/component: server
            app.kubernetes.io/instance: edge
            app.kubernetes.io/name: vrouterdaemon
        maxSkew: 1
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: ScheduleAnyway
      - labelSelector:
          matchLabels:
            app.kubernetes.io/component: server
            app.kubernetes.io/instance: edge
            app.kubernetes.io/name: vrouterdaemon
        maxSkew: 1
        topologyKey: kubernetes.io/hostname
        whenUnsatisfiable: ScheduleAnyway
      volumes:
      - name: tls
        secret:
          defaultMode: 288
          secretName: edge-server
      - name: redis-password
        secret:
          defaultMode: 288
          items:
          - key: password
            path: value
          secretName: redis
      - name: redis-ca
        secret:
          defaultMode: 288
          items:
          - key: ca.crt
            path: value
          secretName: redis-ca
status: {}
---
metadata:
  labels:
    app.kubernetes.io/component: server
    app.kubernetes.io/instance: edge
    app.kubernetes.io/name: vrouterdaemon
  name: edge-server
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/component: server
      app.kubernetes.io/instance: edge
      app.kubernetes.io/name: vrouterdaemon
status:
  currentHealthy: 0
  desiredHealthy: 0
  disruptionsAllowed: 0
  expectedPods: 0
---
metadata:
  annotations:
    pool: routers
  labels:
    app.kubernetes.io/component: agents
    app.kubernetes.io/instance: edge
    app.kubernetes.io/name: vrouterdaemon
  name: edge-agents
spec:
  loadBalancerSourceRanges:
  - 192.0.2.0/24
  ports:
  - name: agents
    nodePort: 30051
    port: 50051
    protocol: TCP
    targetPort: agents
  selector:
    app.kubernetes.io/component: server
    app.kubernetes.io/instance: edge
    app.kubernetes.io/name: vrouterdaemon
  type: LoadBalancer
status:
  loadBalancer: {}
---
metadata:
  labels:
    app.kubernetes.io/component: control
    app.kubernetes.io/instance: edge
    app.kubernetes.io/name: vrouterdaemon
  name: edge-control
spec:
  ports:
  - name: control
    port: 50052
    protocol: TCP
    targetPort: control
  - name: metrics
    port: 8080
    protocol: TCP
    targetPort: metrics
  selector:
    app.kubernetes.io/component: server
    app.kubernetes.io/instance: edge
    app.kubernetes.io/name: vrouterdaemon
  type: ClusterIP
status:
  loadBalancer: {}
---
metadata:
  labels:
    app.kubernetes.io/component: server
    app.kubernetes.io/instance: edge
    app.kubernetes.io/name: vrouterdaemon
  name: edge-server
spec:
  commonName: edge-server
  issuerRef:
    kind: ClusterIssuer
    name: company
  privateKey:
    algorithm: ECDSA
    rotationPolicy: Always
  secretName: edge-server
  secretTemplate:
    labels:
      owner: edge
  uris:
  - switchyard://edge.demo/server
  usages:
  - server auth
  - digital signature
status: {}
---
metadata:
  labels:
    app.kubernetes.io/component: control
    app.kubernetes.io/instance: edge
    app.kubernetes.io/name: vrouterdaemon
  name: edge-control
spec:
  commonName: edge-control
  issuerRef:
    kind: ClusterIssuer
    name: company
  privateKey:
    algorithm: ECDSA
    rotationPolicy: Always
  secretName: edge-control
  secretTemplate:
    labels:
      owner: edge
  uris:
  - switchyard://edge.demo/control
  usages:
  - client auth
  - digital signature
status: {}
