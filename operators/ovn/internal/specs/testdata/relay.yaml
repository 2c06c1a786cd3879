metadata:
  labels:
    app.kubernetes.io/component: sb-relay
    app.kubernetes.io/instance: ovn
    app.kubernetes.io/name: ovncentral
  name: ovn-sb-relay
spec:
  ports:
  - name: client
    nodePort: 30661
    port: 6642
    protocol: TCP
    targetPort: 6642
  selector:
    app.kubernetes.io/component: sb-relay
    app.kubernetes.io/instance: ovn
    app.kubernetes.io/name: ovncentral
  type: NodePort
status:
  loadBalancer: {}
---
metadata:
  labels:
    app.kubernetes.io/component: sb-relay
    app.kubernetes.io/instance: ovn
    app.kubernetes.io/name: ovncentral
  name: ovn-sb-relay
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/component: sb-relay
      app.kubernetes.io/instance: ovn
      app.kubernetes.io/name: ovncentral
  strategy: {}
  template:
    metadata:
      labels:
        app.kubernetes.io/component: sb-relay
        app.kubernetes.io/instance: ovn
        app.kubernetes.io/name: ovncentral
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/component: sb-relay
                  app.kubernetes.io/instance: ovn
                  app.kubernetes.io/name: ovncentral
              topologyKey: kubernetes.io/hostname
            weight: 100
      automountServiceAccountToken: false
      containers:
      - command:
        - bash
        - /scripts/run-relay.sh
        env:
        - name: OVN_SB_DB
          value: cid:aaaaaaaa-0000-4000-8000-000000000001,ssl:192.0.2.10:6642,ssl:192.0.2.2:6642,ssl:192.0.2.9:6642
        - name: CLIENT_PORT
          value: "6642"
        - name: INACTIVITY_PROBE_MS
          value: "60000"
        - name: POD_IP
          valueFrom:
            fieldRef:
              fieldPath: status.podIP
        - name: OVS_RUNDIR
          value: /run/ovn
        image: example.test/ovn:1
        imagePullPolicy: Never
        name: relay
        ports:
        - containerPort: 6642
          name: client
          protocol: TCP
        readinessProbe:
          exec:
            command:
            - bash
            - /scripts/probe-relay.sh
          failureThreshold: 2
          periodSeconds: 10
          timeoutSeconds: 30
        resources:
          limits:
            memory: 368Mi
          requests:
            cpu: 70m
            memory: 368Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        startupProbe:
          exec:
            command:
            - bash
            - /scripts/probe-relay.sh
          failureThreshold: 2147483647
          periodSeconds: 2
          timeoutSeconds: 30
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /scripts
          name: scripts
          readOnly: true
        - mountPath: /tmp
          name: tmp
        - mountPath: /run/ovn
          name: run-ovn
        - mountPath: /etc/ovn/tls
          name: tls
          readOnly: true
      enableServiceLinks: false
      securityContext:
        fsGroup: 42424
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 42424
        runAsNonRoot: true
        runAsUser: 42424
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
      - labelSelector:
          matchLabels:
            app.kubernetes.io/component: sb-relay
            app.kubernetes.io/instance: ovn
            app.kubernetes.io/name: ovncentral
        maxSkew: 1
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: ScheduleAnyway
      - labelSelector:
          matchLabels:
            app.kubernetes.io/component: sb-relay
            app.kubernetes.io/instance: ovn
            app.kubernetes.io/name: ovncentral
        maxSkew: 1
        topologyKey: kubernetes.io/hostname
        whenUnsatisfiable: ScheduleAnyway
      volumes:
      - configMap:
          name: ovn-central-scripts
        name: scripts
      - emptyDir: {}
        name: tmp
      - emptyDir: {}
        name: run-ovn
      - name: tls
        secret:
          defaultMode: 288
          secretName: ovn-sb-relay
status: {}
