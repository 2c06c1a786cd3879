---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: ovnrestores.ovn.openstack.c5c3.io
spec:
  group: ovn.openstack.c5c3.io
  names:
    categories:
    - ovn
    kind: OVNRestore
    listKind: OVNRestoreList
    plural: ovnrestores
    singular: ovnrestore
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.centralRef.name
      name: Central
      type: string
    - jsonPath: .spec.from
      name: From
      type: string
    - jsonPath: .status.snapshot
      name: Snapshot
      type: string
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .spec.suspend
      name: Suspended
      priority: 1
      type: boolean
    - jsonPath: .status.conditions[?(@.type=='Ready')].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: 'OVNRestore replaces the databases of an OVNCentral, once: with
          a snapshot, or with what a surviving member holds.'
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: OVNRestoreSpec is the restore that is wanted. Only suspend
              can change.
            properties:
              centralRef:
                description: CentralRef names the OVNCentral, in the same namespace,
                  whose databases are replaced.
                properties:
                  name:
                    description: Name is the OVNCentral's name.
                    maxLength: 45
                    minLength: 1
                    type: string
                required:
                - name
                type: object
              databases:
                description: |-
                  Databases defaults to the Northbound for a snapshot, since northd and the chassis fill the Southbound again.
                  For Survivor it defaults to each database that has no quorum.
                items:
                  description: DatabaseName tells a central's databases apart.
                  enum:
                  - Northbound
                  - Southbound
                  type: string
                maxItems: 2
                minItems: 1
                type: array
                x-kubernetes-list-type: set
              from:
                description: |-
                  From is Volume or S3 for a snapshot. Survivor rebuilds a database that has lost its quorum from the member with
                  the longest log, and loses the commits that only other members had.
                enum:
                - Volume
                - S3
                - Survivor
                type: string
              s3:
                description: S3 defaults to the central's spec.backup.s3.
                properties:
                  bucket:
                    description: Bucket must exist.
                    maxLength: 63
                    minLength: 1
                    type: string
                  credentialsSecretRef:
                    description: |-
                      CredentialsSecretRef names a Secret, on the cluster that the control plane runs on, with the keys access-key-id
                      and secret-access-key. An optional ca.crt holds the CA of a server that no public one has signed.
                    properties:
                      name:
                        description: Name is the Secret's name.
                        maxLength: 253
                        minLength: 1
                        type: string
                    required:
                    - name
                    type: object
                  endpoint:
                    description: Endpoint is https://HOST or https://HOST:PORT.
                    maxLength: 512
                    pattern: ^https://
                    type: string
                  image:
                    description: Image is the uploader, an image of the ovn-operator.
                      It defaults to the manager's --default-uploader-image.
                    properties:
                      digest:
                        description: Digest selects the image by content.
                        pattern: ^sha256:[a-f0-9]{64}$
                        type: string
                      pullPolicy:
                        description: |-
                          PullPolicy defaults to the manager's --default-image-pull-policy. Without that flag it is Always for a tag
                          and IfNotPresent for a digest.
                        enum:
                        - Always
                        - IfNotPresent
                        - Never
                        type: string
                      repository:
                        description: Repository is the image's name, without a tag
                          or digest.
                        minLength: 1
                        type: string
                      tag:
                        description: Tag selects the image by tag.
                        pattern: ^[A-Za-z0-9_][A-Za-z0-9_.-]{0,127}$
                        type: string
                    required:
                    - repository
                    type: object
                    x-kubernetes-validations:
                    - message: exactly one of image.tag or image.digest must be set
                      rule: has(self.tag) != has(self.digest)
                  prefix:
                    description: Prefix is the folder of the objects.
                    maxLength: 512
                    type: string
                  region:
                    description: Region is the bucket's region. Without it the server
                      is asked.
                    maxLength: 64
                    type: string
                required:
                - bucket
                - credentialsSecretRef
                - endpoint
                type: object
              snapshot:
                description: Snapshot is the time in a snapshot's file name, as in
                  20260906T020000Z. It defaults to latest.
                maxLength: 32
                pattern: ^(latest|[0-9]{8}T[0-9]{6}Z(-safety)?)$
                type: string
              suspend:
                description: Suspend halts the restore. In phase Switching the central
                  goes on by itself, and only the clients' reset waits.
                type: boolean
            required:
            - centralRef
            - from
            type: object
            x-kubernetes-validations:
            - message: 's3 requires from: S3'
              rule: '!has(self.s3) || self.from == ''S3'''
            - message: 'from: Survivor takes no snapshot'
              rule: '!has(self.snapshot) || self.from != ''Survivor'''
            - message: only suspend can change; create another OVNRestore
              rule: 'self.centralRef == oldSelf.centralRef && self.from == oldSelf.from
                && (has(self.snapshot) ? has(oldSelf.snapshot) && self.snapshot ==
                oldSelf.snapshot : !has(oldSelf.snapshot)) && (has(self.s3) ? has(oldSelf.s3)
                && self.s3 == oldSelf.s3 : !has(oldSelf.s3)) && (has(self.databases)
                ? has(oldSelf.databases) && self.databases == oldSelf.databases :
                !has(oldSelf.databases))'
          status:
            description: OVNRestoreStatus is how far the restore has come.
            properties:
              clients:
                description: Clients is what became of the ovn-controllers, which
                  only a replaced Southbound concerns.
                properties:
                  last:
                    description: Last is the one that was tried last. They are taken
                      in the order of their names.
                    type: string
                  missed:
                    description: Missed counts those that could not be told.
                    format: int32
                    type: integer
                  missedNames:
                    description: |-
                      MissedNames has the first 50 of them, as OVNCHASSIS/NODE. An OVNChassis whose cluster did not answer counts as
                      one, OVNCHASSIS/*.
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  reset:
                    description: Reset counts those that have accepted the new database.
                    format: int32
                    type: integer
                type: object
              completionTime:
                description: CompletionTime is when it reached Succeeded.
                format: date-time
                type: string
              conditions:
                description: Conditions report each part of the resource, and the
                  whole.
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              databases:
                description: Databases are those that are replaced.
                items:
                  description: RestoredDatabase is one database that a restore replaces.
                  properties:
                    clusterID:
                      description: ClusterID is the new cluster's, once its first
                        file is written.
                      type: string
                    hadQuorum:
                      description: HadQuorum says whether the database served when
                        the restore started. Only then is a safety snapshot taken.
                      type: boolean
                    index:
                      description: Index is where the survivor's log ends.
                      format: int64
                      type: integer
                    member:
                      description: Member is the first of the new cluster. In a rebuild
                        it is the survivor.
                      type: string
                    name:
                      description: Name is Northbound or Southbound.
                      enum:
                      - Northbound
                      - Southbound
                      type: string
                    node:
                      description: Node is where that member runs.
                      type: string
                    previousClusterID:
                      description: PreviousClusterID is the only cluster that this
                        restore may replace.
                      type: string
                  required:
                  - member
                  - name
                  - node
                  - previousClusterID
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              image:
                description: Image is the members' when the restore started, which
                  its Jobs run.
                properties:
                  pullPolicy:
                    description: PullPolicy is that of the containers.
                    type: string
                  reference:
                    description: Reference has the repository, and the tag or digest.
                    type: string
                required:
                - pullPolicy
                - reference
                type: object
              lastHandledReconcileAt:
                description: LastHandledReconcileAt repeats the switchyard.io/reconcile-now
                  annotation once that request has been handled.
                type: string
              observedGeneration:
                description: ObservedGeneration is the generation of the spec that
                  the operator last acted on.
                format: int64
                type: integer
              phase:
                description: Phase is Pending, Checking, BackingUp, Preparing, Switching,
                  ResettingClients, Succeeded or Failed.
                type: string
              safetySnapshot:
                description: |-
                  SafetySnapshot holds, on the backup volume, what the databases that had a quorum held before. Restore it to undo
                  this restore.
                type: string
              snapshot:
                description: Snapshot is the one that has passed its check.
                type: string
              startTime:
                description: StartTime is when the restore left Pending.
                format: date-time
                type: string
              targetCluster:
                description: TargetCluster is the central's, where the restore's Jobs
                  run. It is absent for the management cluster.
                type: string
            type: object
        required:
        - spec
        type: object
        x-kubernetes-validations:
        - message: the name must have at most 50 characters
          rule: size(self.metadata.name) <= 50
    served: true
    storage: true
    subresources:
      status: {}
