metadata:
  labels:
    app.kubernetes.io/component: sb
    app.kubernetes.io/instance: ovn
    app.kubernetes.io/name: ovncentral
  name: ovn-sb
spec:
  clusterIP: None
  ports:
  - name: client
    port: 6642
    protocol: TCP
    targetPort: 6642
  - name: raft
    port: 6644
    protocol: TCP
    targetPort: 6644
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/component: sb
    app.kubernetes.io/instance: ovn
    app.kubernetes.io/name: ovncentral
status:
  loadBalancer: {}
---
metadata:
  labels:
    app.kubernetes.io/component: sb
    app.kubernetes.io/instance: ovn
    app.kubernetes.io/name: ovncentral
  name: ovn-sb-2
spec:
  ports:
  - name: client
    nodePort: 30653
    port: 6642
    protocol: TCP
    targetPort: 6642
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/component: sb
    app.kubernetes.io/instance: ovn
    app.kubernetes.io/name: ovncentral
    statefulset.kubernetes.io/pod-name: ovn-sb-2
  type: NodePort
status:
  loadBalancer: {}
---
metadata:
  labels:
    app.kubernetes.io/component: sb
    app.kubernetes.io/instance: ovn
    app.kubernetes.io/name: ovncentral
  name: ovn-sb
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/component: sb
      app.kubernetes.io/instance: ovn
      app.kubernetes.io/name: ovncentral
status:
  currentHealthy: 0
  desiredHealthy: 0
  disruptionsAllowed: 0
  expectedPods: 0
---
metadata:
  labels:
    app.kubernetes.io/component: sb
    app.kubernetes.io/instance: ovn
    app.kubernetes.io/name: ovncentral
  name: ovn-sb
spec:
  podManagementPolicy: Parallel
  replicas: 3
  selector:
    matchLabels:
      app.kubernetes.io/component: sb
      app.kubernetes.io/instance: ovn
      app.kubernetes.io/name: ovncentral
  serviceName: ovn-sb
  template:
    metadata:
      labels:
        app.kubernetes.io/component: sb
        app.kubernetes.io/instance: ovn
        app.kubernetes.io/name: ovncentral
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/component: sb
                  app.kubernetes.io/instance: ovn
                  app.kubernetes.io/name: ovncentral
              topologyKey: kubernetes.io/hostname
            weight: 100
      automountServiceAccountToken: false
      containers:
      - command:
        - bash
        - /scripts/run-member.sh
        env:
        - name: DB_NAME
          value: OVN_Southbound
        - name: DB_COMPONENT
          value: sb
        - name: DB_SERVICE
          value: ovn-sb
        - name: RAFT_PORT
          value: "6644"
        - name: POD_NAMESPACE
          valueFrom:
            fieldRef:
              fieldPath: metadata.namespace
        - name: CLUSTER_ID
          value: aaaaaaaa-0000-4000-8000-000000000001
        - name: CLIENT_PORT
          value: "6642"
        - name: INACTIVITY_PROBE_MS
          value: "60000"
        - name: POD_NAME
          valueFrom:
            fieldRef:
              fieldPath: metadata.name
        - name: POD_IP
          valueFrom:
            fieldRef:
              fieldPath: status.podIP
        - name: OVS_RUNDIR
          value: /run/ovn
        - name: OVN_RUNDIR
          value: /run/ovn
        image: example.test/ovn:1
        imagePullPolicy: Never
        name: ovsdb
        ports:
        - containerPort: 6642
          name: client
          protocol: TCP
        - containerPort: 6644
          name: raft
          protocol: TCP
        readinessProbe:
          exec:
            command:
            - bash
            - /scripts/probe-member.sh
          failureThreshold: 2
          periodSeconds: 10
          timeoutSeconds: 30
        resources:
          requests:
            cpu: 70m
            memory: 256Mi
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
            - /scripts/probe-member.sh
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
        - mountPath: /var/lib/ovn
          name: db
      enableServiceLinks: false
      nodeSelector:
        role: control
      priorityClassName: high
      securityContext:
        fsGroup: 42424
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 42424
        runAsNonRoot: true
        runAsUser: 42424
        seccompProfile:
          type: RuntimeDefault
      tolerations:
      - operator: Exists
      topologySpreadConstraints:
      - labelSelector:
          matchLabels:
            app.kubernetes.io/component: sb
            app.kubernetes.io/instance: ovn
            app.kubernetes.io/name: ovncentral
        maxSkew: 1
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: ScheduleAnyway
      - labelSelector:
          matchLabels:
            app.kubernetes.io/component: sb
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
          secretName: ovn-sb-server
  updateStrategy:
    type: OnDelete
  volumeClaimTemplates:
  - metadata:
      labels:
        app.kubernetes.io/component: sb
        app.kubernetes.io/instance: ovn
        app.kubernetes.io/name: ovncentral
      name: db
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 2Gi
      storageClassName: fast
    status: {}
status:
  availableReplicas: 0
  replicas: 0
