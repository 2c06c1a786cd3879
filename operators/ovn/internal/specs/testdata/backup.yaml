metadata:
  labels:
    app.kubernetes.io/component: backup
    app.kubernetes.io/instance: ovn
    app.kubernetes.io/name: ovncentral
  name: ovn-backup
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 5Gi
status: {}
---
metadata:
  labels:
    app.kubernetes.io/component: backup
    app.kubernetes.io/instance: ovn
    app.kubernetes.io/name: ovncentral
  name: ovn-backup
spec:
  concurrencyPolicy: Forbid
  failedJobsHistoryLimit: 3
  jobTemplate:
    metadata:
      labels:
        app.kubernetes.io/component: backup
        app.kubernetes.io/instance: ovn
        app.kubernetes.io/name: ovncentral
        owner: ovn
    spec:
      activeDeadlineSeconds: 3600
      backoffLimit: 1
      template:
        metadata:
          labels:
            app.kubernetes.io/component: backup
            app.kubernetes.io/instance: ovn
            app.kubernetes.io/name: ovncentral
        spec:
          automountServiceAccountToken: false
          containers:
          - args:
            - upload-snapshots
            - --snapshots=/backup
            - --credentials=/etc/ovn/s3
            - --endpoint=https://s3.example.test
            - --region=
            - --bucket=ovn
            - --prefix=$$(HOME)
            image: example.test/uploader:1
            name: upload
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
            - mountPath: /backup
              name: backup
              readOnly: true
            - mountPath: /etc/ovn/s3
              name: s3
              readOnly: true
          enableServiceLinks: false
          initContainers:
          - command:
            - bash
            - /scripts/take-snapshots.sh
            env:
            - name: OVN_NB_DB
              value: cid:aaaaaaaa-0000-4000-8000-000000000001,ssl:192.0.2.1:6641
            - name: OVN_SB_DB
              value: cid:aaaaaaaa-0000-4000-8000-000000000001,ssl:192.0.2.10:6642,ssl:192.0.2.2:6642,ssl:192.0.2.9:6642
            - name: RETENTION_DAYS
              value: "14"
            image: example.test/ovn:1
            imagePullPolicy: Never
            name: snapshot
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
            - mountPath: /backup
              name: backup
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
              secretName: ovn-client
          - name: backup
            persistentVolumeClaim:
              claimName: ovn-backup
          - name: s3
            secret:
              defaultMode: 288
              optional: true
              secretName: s3
  schedule: 0 2 * * *
  successfulJobsHistoryLimit: 3
  suspend: false
status: {}
