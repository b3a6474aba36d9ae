<ServerManagerConfiguration>
  <ProxyGroup name="writers">
    <!-- Of the writers that accept an input, ParaView takes the first by name, so this name must
         sort before GeoJSONWriter. -->
    <WriterProxy name="GeoJSONGraphWriter" class="vtkGeoJSONGraphWriter" label="GeoJSON Graph Writer"
                 supports_parallel="1">
      <Documentation short_help="Write a graph's edges as GeoJSON.">
        Writes each edge as a line from its source to its target, with the names of both and with
        its arrays as properties. The sites must be in longitude and latitude.
      </Documentation>
      <InputProperty name="Input" command="SetInputConnection">
        <DataTypeDomain name="input_type" composite_data_supported="0">
          <DataType value="vtkPolyData"/>
        </DataTypeDomain>
        <GraphDomain name="graph"/>
        <Documentation>A graph of the Multiscale Graph filter.</Documentation>
      </InputProperty>
      <StringVectorProperty name="FileName" command="SetFileName" number_of_elements="1"
                            panel_visibility="never">
        <Documentation>The file to write.</Documentation>
      </StringVectorProperty>
      <Hints>
        <WriterFactory extensions="geojson" file_description="Graph Edges as GeoJSON"/>
      </Hints>
    </WriterProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
