apiVersion: apps/v1
kind: Deployment
metadata:
  name: areaway
  labels:
    app.kubernetes.io/name: areaway
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: areaway
  # An old pod stops only once a new one is ready, so a wrong setting or master key stops nothing.
  # That is for changes of settings. For a new release, scale to 0 first: its pods refuse to migrate
  # while older ones run. See docs/kubernetes.md.
  strategy:
    type: RollingUpdate
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
  template:
    metadata:
      labels:
        app.kubernetes.io/name: areaway
    spec:
      automountServiceAccountToken: false
      # They would be variables that start with AREAWAY_, as the settings do.
      enableServiceLinks: false
      # The pause before SIGTERM, then `http.drain_seconds`, then the sending of the last spans.
      terminationGracePeriodSeconds: 45
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: areaway
      containers:
        - name: areaway
          image: areaway
          env:
            - name: AREAWAY_CONFIG
              value: /etc/areaway/areaway.toml
            - name: AREAWAY_DATA_DIR
              value: /tmp/areaway
          ports:
            - name: http
              containerPort: 3000
            - name: metrics
              containerPort: 9464
          # The first pod of a new release migrates before it answers. This gives it ten minutes.
          startupProbe:
            httpGet:
              path: /healthz
              port: http
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 120
          # Not /readyz: a restart does not mend a database that is down.
          livenessProbe:
            httpGet:
              path: /healthz
              port: http
            timeoutSeconds: 5
          readinessProbe:
            httpGet:
              path: /readyz
              port: http
            periodSeconds: 5
            # It waits up to 3 seconds for the database.
            timeoutSeconds: 5
          # The server closes its port on SIGTERM, so the proxies must have dropped the pod by then.
          lifecycle:
            preStop:
              exec:
                command: [sleep, "10"]
          resources:
            requests:
              cpu: 250m
              memory: 512Mi
            limits:
              # Three parsers may each take `reader.memory_mib`, besides the server itself.
              memory: 4Gi
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: settings
              mountPath: /etc/areaway
              readOnly: true
            - name: secrets
              mountPath: /etc/areaway-secrets
              readOnly: true
            - name: tmp
              mountPath: /tmp
      volumes:
        - name: settings
          configMap:
            name: areaway
        - name: secrets
          secret:
            secretName: areaway
            # 0440: the group is `fsGroup`.
            defaultMode: 288
        # Uploads pass through it on their way to the bucket.
        - name: tmp
          emptyDir: {}
