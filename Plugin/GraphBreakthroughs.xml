<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="GraphBreakthroughs" class="vtkGraphBreakthroughs" label="Graph Breakthroughs">
      <Documentation short_help="Tabulate a tracer test."
                     long_help="Tabulate delay, speed, dispersivity and mass recovered for all wells.">
        One row for each source and each site that it reaches, with 90% intervals. Apply it to
        either graph of Multiscale Graph, or to one that was saved as .vtp. Delay is the mean travel
        time from the middle of the release. Speed and Dispersivity are those of flow along the
        straight Distance. ShareSeen is the part of the curve that had passed when the record ended:
        the rest is extrapolated.
      </Documentation>

      <InputProperty name="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkPolyData"/>
        </DataTypeDomain>
        <InputArrayDomain name="scalars" attribute_type="point" number_of_components="1"
                          optional="1"/>
        <Documentation>The Local Graph or the Global Graph.</Documentation>
      </InputProperty>

      <StringVectorProperty name="Discharge" command="SetDischarge"
                            number_of_elements="1" default_values="None">
        <ArrayListDomain name="array_list" input_domain_name="scalars" none_string="None"
                         data_type="VTK_DATA_ARRAY">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Documentation>
          A point array of the Local Graph with the volume of water that passes each site per time
          unit of the record. MassRecovered is its product with the area under the curve.
        </Documentation>
        <Hints>
          <NoDefault/>
        </Hints>
      </StringVectorProperty>

      <Hints>
        <ShowInMenu category="Multiscale Graph"/>
        <Visibility replace_input="0"/>
        <View type="SpreadSheetView"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
