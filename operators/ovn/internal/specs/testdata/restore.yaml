metadata:
  labels:
    app.kubernetes.io/component: source
    app.kubernetes.io/instance: undo
    app.kubernetes.io/name: ovnrestore
  name: undo-source
spec:
  activeDeadlineSeconds: 3600
  backoffLimit: 0
  template:
    metadata:
      labels:
        app.kubernetes.io/component: source
        app.kubernetes.io/instance: undo
        app.kubernetes.io/name: ovnrestore
    spec:
      automountServiceAccountToken: false
      containers:
      - command:
        - bash
        - /scripts/serve-snapshot.sh
        env:
        - name: CLIENT_PORT
          value: "6645"
        - name: POD_IP
          valueFrom:
            fieldRef:
              fieldPath: status.podIP
        image: example.test/ovn:1
        imagePullPolicy: Never
        name: serve
        readinessProbe:
          periodSeconds: 1
          tcpSocket:
            port: 6645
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
        - mountPath: /etc/ovn/tls
          name: tls
          readOnly: true
      enableServiceLinks: false
      initContainers:
      - args:
        - download-snapshot
        - --snapshot=latest
        - --databases=nb sb
        - --snapshots=/download
        - --credentials=/etc/ovn/s3
        - --endpoint=https://s3.example.test
        - --region=
        - --bucket=ovn
        - --prefix=$$(HOME)
        image: example.test/uploader:1
        name: download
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
        - mountPath: /download
          name: download
        - mountPath: /etc/ovn/s3
          name: s3
          readOnly: true
      - command:
        - bash
        - /scripts/check-snapshot.sh
        env:
        - name: SNAPSHOTS
          value: /download
        - name: SNAPSHOT
          value: latest
        - name: DATABASES
          value: nb sb
        image: example.test/ovn:1
        imagePullPolicy: Never
        name: check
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
        - mountPath: /download
          name: download
          readOnly: true
      - command:
        - bash
        - /scripts/take-safety-snapshot.sh
        env:
        - name: OVN_SB_DB
          value: cid:aaaaaaaa-0000-4000-8000-000000000001,ssl:192.0.2.10:6642,ssl:192.0.2.2:6642,ssl:192.0.2.9:6642
        image: example.test/ovn:1
        imagePullPolicy: Never
        name: safety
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
        - mountPath: /backup
          name: backup
        - mountPath: /etc/ovn/tls
          name: tls
          readOnly: true
      nodeSelector:
        role: backup
      restartPolicy: Never
      securityContext:
        fsGroup: 42424
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 42424
        runAsNonRoot: true
        runAsUser: 42424
        seccompProfile:
          type: RuntimeDefault
      volumes:
      - configMap:
          name: ovn-central-scripts
        name: scripts
      - emptyDir: {}
        name: tmp
      - name: tls
        secret:
          defaultMode: 288
          secretName: ovn-nb-server
      - emptyDir: {}
        name: download
      - name: s3
        secret:
          defaultMode: 288
          optional: true
          secretName: s3
      - name: backup
        persistentVolumeClaim:
          claimName: ovn-backup
status: {}
---
metadata:
  labels:
    app.kubernetes.io/component: build-sb
    app.kubernetes.io/instance: undo
    app.kubernetes.io/name: ovnrestore
  name: undo-build-sb
spec:
  activeDeadlineSeconds: 3600
  backoffLimit: 0
  template:
    metadata:
      labels:
        app.kubernetes.io/component: build-sb
        app.kubernetes.io/instance: undo
        app.kubernetes.io/name: ovnrestore
    spec:
      automountServiceAccountToken: false
      containers:
      - command:
        - bash
        - /scripts/build-successor.sh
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
        - name: MEMBER
          value: ovn-sb-2
        - name: PREVIOUS_CLUSTER_ID
          value: aaaaaaaa-0000-4000-8000-000000000001
        - name: ELECTION_TIMER_MS
          value: "5000"
        - name: SOURCE
          value: ssl:[2001:db8::1]:6645
        image: example.test/ovn:1
        imagePullPolicy: Never
        name: build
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
        - mountPath: /etc/ovn/tls
          name: tls
          readOnly: true
        - mountPath: /var/lib/ovn
          name: db
      enableServiceLinks: false
      nodeName: b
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
      - name: tls
        secret:
          defaultMode: 288
          secretName: ovn-sb-server
      - name: db
        persistentVolumeClaim:
          claimName: db-ovn-sb-2
status: {}
