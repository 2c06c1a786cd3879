metadata:
  labels:
    app.kubernetes.io/component: image-check
    app.kubernetes.io/instance: ovn
    app.kubernetes.io/name: ovncentral
  name: ovn-image-check
spec:
  backoffLimit: 1
  template:
    metadata:
      labels:
        app.kubernetes.io/component: image-check
        app.kubernetes.io/instance: ovn
        app.kubernetes.io/name: ovncentral
    spec:
      automountServiceAccountToken: false
      containers:
      - command:
        - bash
        - /scripts/check-image.sh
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
      enableServiceLinks: false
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
status: {}
