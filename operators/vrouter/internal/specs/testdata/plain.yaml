metadata:
  labels:
    app.kubernetes.io/component: server
    app.kubernetes.io/instance: edge
    app.kubernetes.io/name: vrouterdaemon
  name: edge-server
spec:
  replicas: 1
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
        image: example.test/vrouter-operator:1
        imagePullPolicy: Never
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
          requests:
            cpu: 20m
            memory: 64Mi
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
      enableServiceLinks: false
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
  labels:
    app.kubernetes.io/component: agents
    app.kubernetes.io/instance: edge
    app.kubernetes.io/name: vrouterdaemon
  name: edge-agents
spec:
  ports:
  - name: agents
    port: 50051
    protocol: TCP
    targetPort: agents
  selector:
    app.kubernetes.io/component: server
    app.kubernetes.io/instance: edge
    app.kubernetes.io/name: vrouterdaemon
  type: NodePort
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
    kind: Issuer
    name: edge-ca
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
    kind: Issuer
    name: edge-ca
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
---
metadata:
  labels:
    app.kubernetes.io/component: self-signed
    app.kubernetes.io/instance: edge
    app.kubernetes.io/name: vrouterdaemon
  name: edge-self-signed
spec:
  selfSigned: {}
status: {}
---
metadata:
  labels:
    app.kubernetes.io/component: ca
    app.kubernetes.io/instance: edge
    app.kubernetes.io/name: vrouterdaemon
  name: edge-ca
spec:
  commonName: edge-ca
  duration: 175200h0m0s
  isCA: true
  issuerRef:
    kind: Issuer
    name: edge-self-signed
  privateKey:
    algorithm: ECDSA
    rotationPolicy: Never
  secretName: edge-ca
  secretTemplate:
    labels:
      owner: edge
  usages:
  - cert sign
  - digital signature
status: {}
---
metadata:
  labels:
    app.kubernetes.io/component: ca
    app.kubernetes.io/instance: edge
    app.kubernetes.io/name: vrouterdaemon
  name: edge-ca
spec:
  ca:
    secretName: edge-ca
status: {}
