<?xml version="1.0"?>
<robot name="Arm">
  <material name="shell"><color rgba="0.88 0.89 0.9 1"/></material>
  <material name="dark"><color rgba="0.22 0.24 0.27 1"/></material>
  <material name="accent"><color rgba="0.24 0.55 0.85 1"/></material>

  <link name="base">
    <visual>
      <origin xyz="0 0 0.04"/>
      <geometry><cylinder radius="0.11" length="0.08"/></geometry>
      <material name="dark"/>
    </visual>
    <collision>
      <origin xyz="0 0 0.04"/>
      <geometry><cylinder radius="0.11" length="0.08"/></geometry>
    </collision>
    <inertial><mass value="8"/></inertial>
  </link>

  <joint name="turn" type="revolute">
    <parent link="base"/>
    <child link="turret"/>
    <origin xyz="0 0 0.08"/>
    <axis xyz="0 0 1"/>
    <limit lower="-3" upper="3" effort="100" velocity="3"/>
  </joint>

  <link name="turret">
    <visual>
      <origin xyz="0 0 0.085"/>
      <geometry><cylinder radius="0.07" length="0.17"/></geometry>
      <material name="shell"/>
    </visual>
    <collision>
      <origin xyz="0 0 0.085"/>
      <geometry><cylinder radius="0.07" length="0.17"/></geometry>
    </collision>
    <inertial><mass value="2"/></inertial>
  </link>

  <joint name="shoulder" type="revolute">
    <parent link="turret"/>
    <child link="upper_arm"/>
    <origin xyz="0 0 0.17"/>
    <axis xyz="0 1 0"/>
    <limit lower="-1.6" upper="1.6" effort="100" velocity="3"/>
  </joint>

  <link name="upper_arm">
    <visual>
      <origin xyz="0 0 0.2"/>
      <geometry><cylinder radius="0.042" length="0.4"/></geometry>
      <material name="shell"/>
    </visual>
    <visual>
      <origin xyz="0 0 0" rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.065" length="0.16"/></geometry>
      <material name="accent"/>
    </visual>
    <collision>
      <origin xyz="0 0 0.2"/>
      <geometry><cylinder radius="0.042" length="0.4"/></geometry>
    </collision>
    <inertial><mass value="1.5"/></inertial>
  </link>

  <joint name="elbow" type="revolute">
    <parent link="upper_arm"/>
    <child link="forearm"/>
    <origin xyz="0 0 0.4"/>
    <axis xyz="0 1 0"/>
    <limit lower="-2.6" upper="2.6" effort="100" velocity="3"/>
  </joint>

  <link name="forearm">
    <visual>
      <origin xyz="0 0 0.2"/>
      <geometry><cylinder radius="0.032" length="0.4"/></geometry>
      <material name="shell"/>
    </visual>
    <visual>
      <origin xyz="0 0 0" rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.052" length="0.12"/></geometry>
      <material name="accent"/>
    </visual>
    <collision>
      <origin xyz="0 0 0.2"/>
      <geometry><cylinder radius="0.032" length="0.4"/></geometry>
    </collision>
    <inertial><mass value="1"/></inertial>
  </link>

  <joint name="pitch" type="revolute">
    <parent link="forearm"/>
    <child link="wrist"/>
    <origin xyz="0 0 0.4"/>
    <axis xyz="0 1 0"/>
    <limit lower="-2.2" upper="2.2" effort="100" velocity="3"/>
  </joint>

  <link name="wrist">
    <visual>
      <origin xyz="0 0 0.035"/>
      <geometry><cylinder radius="0.028" length="0.07"/></geometry>
      <material name="shell"/>
    </visual>
    <visual>
      <origin xyz="0 0 0" rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.04" length="0.09"/></geometry>
      <material name="accent"/>
    </visual>
    <collision>
      <origin xyz="0 0 0.035"/>
      <geometry><cylinder radius="0.028" length="0.07"/></geometry>
    </collision>
    <inertial><mass value="0.4"/></inertial>
  </link>

  <joint name="roll" type="revolute">
    <parent link="wrist"/>
    <child link="hand"/>
    <origin xyz="0 0 0.07"/>
    <axis xyz="0 0 1"/>
    <limit lower="-3" upper="3" effort="100" velocity="3"/>
  </joint>

  <link name="hand">
    <visual>
      <origin xyz="0 0 0.015"/>
      <geometry><box size="0.05 0.15 0.03"/></geometry>
      <material name="dark"/>
    </visual>
    <collision>
      <origin xyz="0 0 0.015"/>
      <geometry><box size="0.05 0.15 0.03"/></geometry>
    </collision>
    <inertial><mass value="0.4"/></inertial>
  </link>

  <joint name="left_grip" type="prismatic">
    <parent link="hand"/>
    <child link="left_finger"/>
    <origin xyz="0 0.065 0.03"/>
    <axis xyz="0 -1 0"/>
    <limit lower="0" upper="0.055" effort="100" velocity="3"/>
  </joint>

  <link name="left_finger">
    <visual>
      <origin xyz="0 0 0.045"/>
      <geometry><box size="0.035 0.014 0.09"/></geometry>
      <material name="accent"/>
    </visual>
    <collision>
      <origin xyz="0 0 0.045"/>
      <geometry><box size="0.035 0.014 0.09"/></geometry>
    </collision>
    <inertial><mass value="0.1"/></inertial>
  </link>

  <joint name="right_grip" type="prismatic">
    <parent link="hand"/>
    <child link="right_finger"/>
    <origin xyz="0 -0.065 0.03"/>
    <axis xyz="0 1 0"/>
    <limit lower="0" upper="0.055" effort="100" velocity="3"/>
  </joint>

  <link name="right_finger">
    <visual>
      <origin xyz="0 0 0.045"/>
      <geometry><box size="0.035 0.014 0.09"/></geometry>
      <material name="accent"/>
    </visual>
    <collision>
      <origin xyz="0 0 0.045"/>
      <geometry><box size="0.035 0.014 0.09"/></geometry>
    </collision>
    <inertial><mass value="0.1"/></inertial>
  </link>
</robot>
