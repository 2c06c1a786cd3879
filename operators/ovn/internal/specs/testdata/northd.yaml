metadata:
  labels:
    app.kubernetes.io/component: northd
    app.kubernetes.io/instance: ovn
    app.kubernetes.io/name: ovncentral
  name: ovn-northd
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/component: northd
      app.kubernetes.io/instance: ovn
      app.kubernetes.io/name: ovncentral
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 25%
    type: RollingUpdate
  template:
    metadata:
      labels:
        app.kubernetes.io/component: northd
        app.kubernetes.io/instance: ovn
        app.kubernetes.io/name: ovncentral
    spec:
      automountServiceAccountToken: false
      containers:
      - command:
        - bash
        - /scripts/run-northd.sh
        env:
        - name: OVN_NB_DB
          value: cid:aaaaaaaa-0000-4000-8000-000000000001,ssl:192.0.2.1:6641
        - name: OVN_SB_DB
          value: cid:aaaaaaaa-0000-4000-8000-000000000001,ssl:192.0.2.10:6642,ssl:192.0.2.2:6642,ssl:192.0.2.9:6642
        - name: OVN_NBCTL_OPTIONS
          value: --private-key=/etc/ovn/tls/tls.key --certificate=/etc/ovn/tls/tls.crt
            --ca-cert=/etc/ovn/tls/ca.crt
        - name: OVN_SBCTL_OPTIONS
          value: --private-key=/etc/ovn/tls/tls.key --certificate=/etc/ovn/tls/tls.crt
            --ca-cert=/etc/ovn/tls/ca.crt
        - name: OVN_RUNDIR
          value: /run/ovn
        - name: NORTHD_THREADS
          value: "3"
        image: example.test/ovn:1
        imagePullPolicy: Never
        lifecycle:
          preStop:
            sleep:
              seconds: 5
        name: northd
        readinessProbe:
          exec:
            command:
            - bash
            - /scripts/probe-northd.sh
          failureThreshold: 2
          periodSeconds: 10
          timeoutSeconds: 30
        resources:
          limits:
            memory: 432Mi
          requests:
            cpu: 70m
            memory: 432Mi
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
            - /scripts/probe-northd.sh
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
      terminationGracePeriodSeconds: 30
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
          secretName: ovn-client
status: {}
