apiVersion: v1
kind: Service
metadata:
  name: lyceum
spec:
  selector: { app: lyceum }
  ports:
    - { name: grpc, port: 50051 }
    - { name: http, port: 8050 }
---
# The first replica writes the admin's token to its volume.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: lyceum
spec:
  serviceName: lyceum
  replicas: 1
  selector:
    matchLabels: { app: lyceum }
  template:
    metadata:
      labels: { app: lyceum }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false # Their variables would look like settings.
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: lyceumd
          image: lyceum
          env:
            - { name: LYCEUM_DATABASE, value: "postgresql://lyceum@postgres/lyceum" }
            - name: PGPASSWORD
              valueFrom: { secretKeyRef: { name: postgres, key: password } }
            - { name: LYCEUM_INSECURE, value: "true" } # Nothing is exposed beyond the cluster.
            - { name: LYCEUM_NO_JOBS, value: "true" }
          ports:
            - { name: grpc, containerPort: 50051 }
            - { name: http, containerPort: 8050 }
          readinessProbe:
            httpGet: { path: /healthz, port: http }
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            failureThreshold: 6
          resources:
            requests: { cpu: "2", memory: 6Gi }
            limits: { cpu: "2", memory: 6Gi }
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /data }
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 1Gi }
