metadata:
  labels:
    app.kubernetes.io/component: sb
    app.kubernetes.io/instance: ovn
    app.kubernetes.io/name: ovncentral
  name: db-ovn-sb-0
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 2Gi
  storageClassName: fast
status: {}
---
metadata:
  labels:
    app.kubernetes.io/component: sb-create
    app.kubernetes.io/instance: ovn
    app.kubernetes.io/name: ovncentral
  name: ovn-sb-create
spec:
  backoffLimit: 2
  template:
    metadata:
      labels:
        app.kubernetes.io/component: sb-create
        app.kubernetes.io/instance: ovn
        app.kubernetes.io/name: ovncentral
    spec:
      automountServiceAccountToken: false
      containers:
      - command:
        - bash
        - /scripts/create-database.sh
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
        - name: ELECTION_TIMER_MS
          value: "5000"
        image: example.test/ovn:1
        imagePullPolicy: Never
        name: create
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
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /scripts
          name: scripts
          readOnly: true
        - mountPath: /tmp
          name: tmp
        - mountPath: /var/lib/ovn
          name: db
      enableServiceLinks: false
      nodeSelector:
        role: control
      priorityClassName: high
      restartPolicy: Never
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
      volumes:
      - configMap:
          name: ovn-central-scripts
        name: scripts
      - emptyDir: {}
        name: tmp
      - name: db
        persistentVolumeClaim:
          claimName: db-ovn-sb-0
status: {}
